//! The solvers on random graphs, against plain iteration.

use proptest::prelude::*;

use super::absorption::absorb;
use super::components::Components;
use super::decisions::decision_nodes;
use super::fixpoint::fixpoint;
use super::graph::{Edge, NONE, NodeId, NodeKind, SparseGraph};
use super::matrix::{EndsBy, Sink};
use super::meter::Meter;
use super::process::{DecisionProcess, Rewards};
use super::transient::{TransientSolver, total_chance};

const REPEATS: u32 = 4;
/// Nodes 0 and 1 begin repeats, and the inner nodes follow these two.
const WON: NodeId = 2;
const LOST: NodeId = 3;
const FIRST_INNER: NodeId = 4;
/// The chance that a repeat leads straight back to its own start.
const AGAIN: f64 = 0.125;

/// For each inner node, its targets with their weights.
type Shape = Vec<Vec<(u32, u8)>>;

fn shapes() -> impl Strategy<Value = Shape> {
    prop::collection::vec(prop::collection::vec((any::<u32>(), 1..9_u8), 1..4), 2..80)
}

/// Every inner node's last edge is a way out, so that plain iteration settles.
fn graph_of(shape: &Shape) -> SparseGraph {
    use NodeKind::{Inner, RepeatStart, Terminal};
    let (mut graph, size) = (SparseGraph::default(), FIRST_INNER + shape.len() as u32);
    let edge = |target| Edge { target, repeat_end: if target < WON { 0 } else { NONE } };
    let kinds = [RepeatStart, RepeatStart, Terminal, Terminal].into_iter();
    kinds.chain(shape.iter().map(|_| Inner)).for_each(|kind| graph.add_node(kind));
    for start in 0..WON {
        graph.expand(start, &[edge(FIRST_INNER + start), edge(start)], &[1.0 - AGAIN, AGAIN, 0.0]);
    }
    for (node, ways) in (FIRST_INNER..).zip(shape) {
        let ways = || ways.iter().map(|(to, it)| (to % size, *it)).chain([(node % FIRST_INNER, 3)]);
        let whole: f64 = ways().map(|(_, weight)| f64::from(weight)).sum();
        let chances: Vec<f64> = ways().map(|(_, it)| f64::from(it) / whole).chain([0.0]).collect();
        graph.expand(node, &ways().map(|(target, _)| edge(target)).collect::<Vec<_>>(), &chances);
    }
    graph
}

/// By value iteration, each node's value where the first four have `ends`.
fn iterated(graph: &SparseGraph, ends: [f64; 4], decides: impl Fn(NodeId) -> bool) -> Vec<f64> {
    let mut values: Vec<f64> = ends.into_iter().chain(vec![0.0; graph.len() - 4]).collect();
    fixpoint((FIRST_INNER..graph.len() as NodeId).collect(), |node| {
        let onward = graph.edges(node).iter().map(|edge| values[edge.target as usize]);
        let value = match decides(node) {
            true => onward.fold(0.0, f64::max),
            false => onward.zip(graph.chances(node)).map(|(value, chance)| value * chance).sum(),
        };
        value - std::mem::replace(&mut values[node as usize], value) > 1e-15
    });
    values
}

fn unlimited() -> Meter<'static> {
    Meter::new(|_, _| None)
}

fn arrivals(graph: &SparseGraph) -> Vec<(Sink, f64)> {
    let mut solver = TransientSolver::new(EndsBy::Target);
    let found = solver.propagate(graph, &[(0, 1.0)], &mut unlimited()).unwrap();
    found.going.into_iter().map(|(node, it)| (Sink::Node(node), it)).chain(found.stopped).collect()
}

proptest! {
    #[test]
    fn nodes_share_a_component_when_each_leads_to_the_other(shape in shapes()) {
        let graph = graph_of(&shape);
        let Components { nodes, cycles, .. } = Components::default().completed(&graph, true);
        prop_assert_eq!(nodes.len(), graph.expanded().count());
        for (at, target) in nodes.iter().enumerate() {
            let mut leads = vec![false; graph.len()];
            fixpoint(nodes.clone(), |node| {
                let mut next = graph.edges(node).iter().map(|edge| edge.target);
                next.any(|it| it == *target || leads[it as usize])
                    && !std::mem::replace(&mut leads[node as usize], true)
            });
            let cycle = cycles.iter().find(|cycle| cycle.contains(&at)).cloned().unwrap_or(at..at);
            prop_assert!(nodes[..cycle.start].iter().all(|earlier| !leads[*earlier as usize]));
            prop_assert!(nodes[cycle.clone()].iter().all(|within| leads[*within as usize]));
            prop_assert_eq!(leads[*target as usize], !cycle.is_empty());
        }
    }

    #[test]
    fn chance_ends_where_plain_iteration_takes_it(shape in shapes(), end in 0..FIRST_INNER) {
        let graph = graph_of(&shape);
        let there = arrivals(&graph).into_iter().filter(|(sink, _)| *sink == Sink::Node(end));
        let ends = [0, 1, WON, LOST].map(|node| f64::from(node == end));
        let onward = iterated(&graph, ends, |_| false)[FIRST_INNER as usize];
        let expected = AGAIN * ends[0] + (1.0 - AGAIN) * onward;
        prop_assert!((there.map(|(_, chance)| chance).sum::<f64>() - expected).abs() < 1e-12);
    }

    #[test]
    fn one_pass_ends_where_every_repeat_does(shape in shapes(), repeats in 1..400_u32) {
        let (graph, mut going, mut won) = (graph_of(&shape), vec![(0, 1.0)], 0.0);
        let found = absorb(&graph, &going, repeats, 1e-13, &mut unlimited()).unwrap();
        let wins = |all: &[(Sink, f64)]| all.iter().filter(|it| it.0 == Sink::Node(WON)).map(|it| it.1).sum::<f64>();
        let mut solver = TransientSolver::new(EndsBy::Target);
        for repeat in 1..=repeats {
            let next = solver.propagate(&graph, &going, &mut unlimited()).unwrap();
            (going, won) = (next.going, won + wins(&next.stopped));
            // A cycle that is left so soon is far within the bound's reach.
            let is_brief = 3 * repeat == repeats && (1e-200..1e-20).contains(&total_chance(&going));
            prop_assert!(found.is_some() || !is_brief);
        }
        if let Some(found) = found {
            prop_assert!(total_chance(&going) <= found.late && found.late < 1e-13);
            prop_assert!((wins(&found.stopped) - won).abs() < 1e-12);
        }
    }

    #[test]
    fn the_best_chance_is_that_of_value_iteration(shape in shapes()) {
        let (graph, meter) = (graph_of(&shape), &mut unlimited());
        let decides = |node: NodeId| node >= FIRST_INNER && node.is_multiple_of(3);
        let expected = (0..REPEATS).fold([0.0; 2], |[first, second], _| {
            let values = iterated(&graph, [first, second, 1.0, 0.0], decides);
            [0, 1].map(|start| AGAIN * values[start] + (1.0 - AGAIN) * values[FIRST_INNER as usize + start])
        });
        let nodes = graph.nodes().filter(|node| decides(*node)).map(|node| (node, 0, 0));
        let decisions = decision_nodes(&graph, nodes);
        let process = DecisionProcess::new(&graph, decisions, REPEATS, true, meter).unwrap();
        let mut terminal = vec![0.0; graph.len()];
        terminal[process.order.position(WON)] = 1.0;
        let cut_short = process.edges(&graph).map(|it| (it.target < WON).then_some(0.0)).collect();
        let (best, _) = process.solve(&Rewards { terminal, cut_short, per_repeat: 0.0 }, meter).unwrap();
        prop_assert!((best - expected[0]).abs() < 1e-10, "{best} against {expected:?}");
    }
}

#[test]
fn a_cycle_with_no_way_out_is_a_trap() {
    let mut graph = SparseGraph::default();
    for (node, kind) in (0..).zip([NodeKind::RepeatStart, NodeKind::Inner, NodeKind::Inner]) {
        graph.add_node(kind);
        graph.expand(node, &[Edge { target: 1 + node % 2, repeat_end: NONE }], &[1.0, 0.0]);
    }
    assert!(arrivals(&graph).contains(&(Sink::Trap(1), 1.0)));
}
