//! Which answers the rules refuse. A refusal undoes its step, harm and all, so it must be no way out.

use std::collections::BTreeSet;

use super::board::Board;
use super::fixpoint::fixpoint;
use super::process::RepeatPlan;
use crate::odds::control::Phase;
use crate::odds::graph::{Edge, Graph, NONE, NodeId};
use crate::world::Name;

/// How a step can end from some point within it, by any answers that are not themselves refused.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Prospect {
    pub may_stand: bool,
    /// Whether a group may go on with one member's act undone.
    pub may_excuse: bool,
}

/// By node.
pub(super) struct Prospects(Vec<Prospect>);

impl Prospects {
    pub fn of(graph: &Graph<'_>) -> Self {
        let mut all = Self(vec![Prospect::default(); graph.len()]);
        let nodes = || (0..graph.len() as NodeId).rev().filter(|node| graph.is_expanded(*node));
        if !graph.automaton.stretches.has_refused {
            all.0.fill(Prospect { may_stand: true, may_excuse: false });
            return all;
        }
        // Which answers count is settled first, since `may_excuse` must never go back to false.
        for counts_excuses in [false, true] {
            fixpoint(nodes().collect(), |node| {
                let mut own = Prospect::default();
                let may_avoid = graph.dilemma(node).is_some() && all.0[node as usize].may_stand;
                for next in graph.moves(node).0.iter().map(|edge| all.after(graph, node, edge)) {
                    own.may_stand |= next.may_stand;
                    own.may_excuse |=
                        counts_excuses && next.may_excuse && (next.may_stand || !may_avoid);
                }
                std::mem::replace(&mut all.0[node as usize], own) != own
            });
        }
        all
    }

    /// That of a node's step, once it has gone along one of its edges.
    pub fn after(&self, graph: &Graph<'_>, node: NodeId, edge: &Edge) -> Prospect {
        let control = |node| graph.automaton.control(graph.state(node).0);
        let (from, to) = (control(node), control(edge.target));
        match to.phase {
            _ if edge.lap != NONE || to.step != from.step => {}
            Phase::Over(Some(_)) => return Prospect::default(),
            Phase::Excused => return Prospect { may_stand: false, may_excuse: true },
            Phase::Within(_) if graph.is_expanded(edge.target) => {
                return self.0[edge.target as usize];
            }
            _ => {}
        }
        Prospect { may_stand: true, may_excuse: false }
    }
}

/// A character who decides, and whom the plans leave to be refused in a group's act where other answers never would.
pub(super) fn dodger(graph: &Graph<'_>, board: &Board, plans: &[RepeatPlan]) -> Option<Name> {
    let control = |node| graph.automaton.control(graph.state(node).0);
    let actor = |node| {
        Some(&graph.automaton.stretches.experiment.step(control(node).step)?.step.act()?.actor)
    };
    let nodes = (0..graph.len() as NodeId).rev().filter(|_| graph.automaton.stretches.has_refused);
    let nodes: Vec<NodeId> = nodes.filter(|node| graph.is_expanded(*node)).collect();
    let excused: Vec<NodeId> =
        nodes.iter().copied().filter(|it| control(*it).phase == Phase::Excused).collect();
    let deciders =
        board.choices.iter().take_while(|_| !excused.is_empty()).filter_map(|it| actor(it.node));
    // Whether the start can lead to one of some nodes: under the plans, or else whatever is answered.
    let leads_to = |marked: &[NodeId], is_planned: bool| {
        let mut leads = vec![false; graph.len()];
        marked.iter().for_each(|node| leads[*node as usize] = true);
        fixpoint(nodes.clone(), |node| {
            let (edges, choice) = (graph.moves(node).0, board.choice_at[node as usize] as usize);
            let by = |answer: u8| leads[edges[usize::from(answer)].target as usize];
            let does = match board.choices.get(choice) {
                Some(_) if is_planned => plans.iter().any(|plan| by(plan.picks[choice])),
                Some(choice) => (0..choice.answers).filter(|it| choice.allows(*it)).all(by),
                None => edges.iter().any(|edge| leads[edge.target as usize]),
            };
            does && !std::mem::replace(&mut leads[node as usize], true)
        });
        leads[0]
    };
    let dodges = |name: &&Name| {
        let own: Vec<NodeId> =
            excused.iter().copied().filter(|it| actor(*it) == Some(name)).collect();
        !own.is_empty() && leads_to(&own, true) && !leads_to(&own, false)
    };
    deciders.collect::<BTreeSet<_>>().into_iter().find(dodges).cloned()
}
