//! Which answers the rules refuse. A refusal undoes its step, harm and all, so it must be no way out.

use std::collections::BTreeSet;

use crate::odds::explore::StateSpace;
use crate::odds::generator::Phase;
use crate::odds::solve::{
    DecisionNode, DecisionProcess, Edge, NONE, NodeId, OptimalPolicy, decision_nodes, fixpoint,
};
use crate::world::Name;

/// How a step can end from some point within it, by any answers that are not themselves refused.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Prospect {
    may_stand: bool,
    /// Whether a group may go on with one member's act undone.
    may_excuse: bool,
}

const STANDS: Prospect = Prospect { may_stand: true, may_excuse: false };

/// Each decision, which allows the answers whose step the rules are not sure to refuse. Says too
/// whether one of those leaves it to chance if a member of a group is refused.
pub(super) fn allowed_answers(space: &StateSpace<'_>) -> (Vec<DecisionNode>, bool) {
    let (prospects, mut risks_excuse) = (prospects(space), false);
    let nodes = space.graph.expanded().filter_map(|node| {
        let (set, mut allowed) = (space.action_set(node)?, 0);
        for (answer, edge) in space.graph.edges(node).iter().enumerate() {
            let next = after(space, &prospects, node, edge);
            allowed |= u128::from(next.may_stand) << answer;
            risks_excuse |= next.may_stand && next.may_excuse;
        }
        Some((node, set, allowed))
    });
    (decision_nodes(&space.graph, nodes), risks_excuse)
}

/// By node.
fn prospects(space: &StateSpace<'_>) -> Vec<Prospect> {
    if !space.generator.has_refused() {
        return vec![STANDS; space.graph.len()];
    }
    let mut all = vec![Prospect::default(); space.graph.len()];
    // Which answers count is settled first, since `may_excuse` must never go back to false.
    for counts_excuses in [false, true] {
        fixpoint(space.graph.expanded().rev().collect(), |node| {
            let mut own = Prospect::default();
            let may_avoid = space.action_set(node).is_some() && all[node as usize].may_stand;
            for next in space.graph.edges(node).iter().map(|edge| after(space, &all, node, edge)) {
                own.may_stand |= next.may_stand;
                own.may_excuse |=
                    counts_excuses && next.may_excuse && (next.may_stand || !may_avoid);
            }
            std::mem::replace(&mut all[node as usize], own) != own
        });
    }
    all
}

/// That of a node's step, once it has gone along one of its edges.
fn after(space: &StateSpace<'_>, all: &[Prospect], node: NodeId, edge: &Edge) -> Prospect {
    let to = space.control(edge.target);
    match to.phase {
        _ if edge.repeat_end != NONE || to.step != space.control(node).step => STANDS,
        Phase::Over(Some(_)) => Prospect::default(),
        Phase::Excused => Prospect { may_stand: false, may_excuse: true },
        Phase::Within(_) if space.graph.is_expanded(edge.target) => all[edge.target as usize],
        _ => STANDS,
    }
}

/// A character who decides, and whom a policy leaves to be refused in a group's act where other answers never would.
pub(super) fn needlessly_refused(
    space: &StateSpace<'_>,
    DecisionProcess { decisions, order, .. }: &DecisionProcess,
    policy: &OptimalPolicy,
) -> Option<Name> {
    let (graph, experiment) = (&space.graph, space.generator.experiment);
    let actor = |node| Some(&experiment.step(space.control(node).step)?.step.act()?.actor);
    let nodes = graph.expanded().rev().take_while(|_| space.generator.has_refused());
    let excused: Vec<NodeId> =
        nodes.filter(|it| space.control(*it).phase == Phase::Excused).collect();
    let deciders =
        decisions.iter().take_while(|_| !excused.is_empty()).filter_map(|it| actor(it.node));
    // Whether the start can lead to one of some nodes: under the policy, or else whatever is answered.
    let leads_to = |marked: &[NodeId], follows_policy: bool| {
        let mut leads = vec![false; graph.len()];
        marked.iter().for_each(|node| leads[*node as usize] = true);
        fixpoint(graph.expanded().rev().collect(), |node| {
            let (edges, at) = (graph.edges(node), order.decision_at(node));
            let by = |answer: u8| leads[edges[usize::from(answer)].target as usize];
            let does = match decisions.get(at) {
                Some(_) if follows_policy => policy.by_repeat.iter().any(|it| by(it.picks[at])),
                Some(decision) => decision.allowed().all(by),
                None => edges.iter().any(|edge| leads[edge.target as usize]),
            };
            does && !std::mem::replace(&mut leads[node as usize], true)
        });
        leads[0]
    };
    let is_needless = |name: &&Name| {
        let own: Vec<NodeId> =
            excused.iter().copied().filter(|it| actor(*it) == Some(name)).collect();
        !own.is_empty() && leads_to(&own, true) && !leads_to(&own, false)
    };
    deciders.collect::<BTreeSet<_>>().into_iter().find(is_needless).cloned()
}
