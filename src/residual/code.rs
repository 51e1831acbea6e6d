//! The code that has been learnt: for each node, a tree of the segments that start there.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cases::Cases;
use super::instruction::{Address, Instruction, Test, UNKNOWN};
use super::memo::Dependency;
use super::sites::Site;
use super::term::{Cell, FIRST_COLUMN, Symbol, first_cell};
use super::{drawing, order};

/// A point at which segments start.
pub(crate) type NodeId = u32;

/// A position among the queries.
pub(crate) type QueryId = u32;

pub(super) struct QueryCode {
    pub first: NodeId,
    /// The first of the cells in which it leaves numbers.
    pub returns_in: Cell,
    size: usize,
    /// Once its tree has more instructions than this it is called, and not copied.
    most_inlined: usize,
    /// The nodes into whose trees it has been copied.
    inlined_by: Vec<NodeId>,
}

#[derive(Default)]
pub(crate) struct ResidualCode {
    pub(super) instructions: Vec<Instruction>,
    /// For each instruction, where in the scripts it came from.
    pub(super) sites: Vec<Site>,
    /// For each node, where its tree starts.
    pub(super) entries: Vec<Address>,
    /// By node, where its gotos are.
    referrers: FxHashMap<NodeId, Vec<Address>>,
    pub(super) cases: Cases,
    pub(super) lists: IndexSet<Box<[Symbol]>, FxBuildHasher>,
    pub(super) queries: Vec<QueryCode>,
    /// Whether some query leaves more numbers than can be remembered.
    pub(super) returns_many: bool,
    /// By first node.
    query_at: FxHashMap<NodeId, QueryId>,
}

impl ResidualCode {
    pub(super) fn new() -> Self {
        Self { instructions: vec![Instruction::Unknown], sites: vec![0], ..Self::default() }
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        36 * self.instructions.len()
            + 4 * self.entries.len()
            + 100 * (self.referrers.len() + self.queries.len())
            + self.cases.memory()
            + self.lists.first().map_or(0, |it| size_of_val(&it[..])) * self.lists.len()
    }

    /// For an instruction that only works out a number.
    #[inline(never)]
    pub(super) fn carry_out(&self, instruction: &Instruction, cells: &mut [i32]) {
        let list = |position: u32| &self.lists[position as usize];
        let (to, value) = match *instruction {
            Instruction::Compute { operator, to, left, right } => {
                (to, operator.apply(left.value(cells), right.value(cells)).unwrap_or(0) as i32)
            }
            Instruction::Move { to, from } | Instruction::Store { to, from } => {
                (to, from.value(cells) as i32)
            }
            Instruction::Rank { to, scores, of } => (to, order::rank(list(scores), of, cells)),
            Instruction::Sum { to, numbers } => (to, drawing::sum(list(numbers), cells)),
            Instruction::Draw { to, wants, fraction } => {
                (to, drawing::draw(list(wants), fraction, cells))
            }
            Instruction::Following { to, scores, after } => {
                (to, order::following(list(scores), after, cells))
            }
            _ => return,
        };
        cells[to as usize] = value;
    }

    /// What the outcome of a query with this segment may depend on.
    pub(super) fn dependencies(&self, segment: &[(Instruction, Site)]) -> Vec<Dependency> {
        use Instruction::{Call, Compute, Following, Goto, Guard, Move, Rank, Sum};
        let (any_change, mut all) = (|cell| Dependency::Column(cell, None), Vec::new());
        for (instruction, _) in segment {
            match *instruction {
                Guard { test, .. } if let Some(boundaries) = test.boundaries() => {
                    all.extend(boundaries.map(|it| Dependency::Column(test.left, Some(it))))
                }
                Guard { test, .. } => all.extend([test.left, test.right].map(any_change)),
                Compute { left, right, .. } => all.extend([left.cell, right.cell].map(any_change)),
                Move { from, .. } => all.push(any_change(from.cell)),
                Sum { numbers: list, .. }
                | Rank { scores: list, .. }
                | Following { scores: list, .. } => {
                    all.extend(self.lists[list as usize].iter().map(|it| any_change(it.cell)))
                }
                Call { query, .. } => all.push(Dependency::Node(self.first_node(query))),
                Goto { node, .. } => all.push(Dependency::Node(node)),
                _ => {}
            }
        }
        all.retain(|it| !matches!(it, Dependency::Column(..FIRST_COLUMN, _)));
        all
    }

    /// The first of some new nodes.
    pub fn add_nodes(&mut self, count: usize) -> NodeId {
        self.entries.resize(self.entries.len() + count, UNKNOWN);
        (self.entries.len() - count) as NodeId
    }

    pub fn add_query(&mut self, level: usize, most_inlined: usize) -> QueryId {
        let (id, first) = (self.queries.len() as QueryId, self.add_nodes(1));
        let returns_in = first_cell(level);
        self.queries.push(QueryCode {
            first,
            returns_in,
            size: 0,
            most_inlined,
            inlined_by: Vec::new(),
        });
        self.query_at.insert(first, id);
        id
    }

    pub fn first_node(&self, query: QueryId) -> NodeId {
        self.queries[query as usize].first
    }

    fn query_starting(&mut self, node: NodeId) -> Option<&mut QueryCode> {
        Some(&mut self.queries[*self.query_at.get(&node)? as usize])
    }

    /// Notes that a query is copied into another node's tree, unless it is too large for that.
    pub(super) fn inline(&mut self, query: QueryId, caller: Option<NodeId>) -> bool {
        let own = &mut self.queries[query as usize];
        if own.size > own.most_inlined {
            return false;
        }
        own.inlined_by.extend(caller.filter(|it| own.inlined_by.last() != Some(it)));
        true
    }

    fn set_entry(&mut self, node: NodeId, entry: Address) {
        self.entries[node as usize] = entry;
        for at in self.referrers.get(&node).into_iter().flatten() {
            if let Instruction::Goto { to, .. } = &mut self.instructions[*at as usize] {
                *to = entry;
            }
        }
    }

    /// Drops the trees of these nodes, and of any that have copied them. Says whether `watched` was one.
    pub(super) fn invalidate(&mut self, mut nodes: Vec<NodeId>, watched: Option<NodeId>) -> bool {
        let mut is_among = false;
        while let Some(node) = nodes.pop() {
            self.set_entry(node, UNKNOWN);
            is_among |= Some(node) == watched;
            if let Some(query) = self.query_starting(node) {
                nodes.append(&mut query.inlined_by);
                query.size = if query.size > query.most_inlined { query.size } else { 0 };
            }
        }
        is_among
    }

    /// Adds a segment to a node's tree. Each is true of any state that passes its guards, so
    /// where it is at odds with what is there, it takes the place of that.
    pub(super) fn file(&mut self, node: NodeId, segment: &[(Instruction, Site)]) {
        use Instruction::{Charge, Goto, Guard, Jump, Stop, Switch};
        let (mut at, mut rest, mut has_branched) = (self.entries[node as usize], segment, false);
        while let [(new, _), later @ ..] = rest {
            let end = self.instructions.len() as Address;
            let case = if let Guard { test, .. } = new { test.case() } else { None };
            let value_of = |cell| case.filter(|it| it.0 == cell).map(|it| it.1);
            has_branched |= matches!(self.instructions[at as usize], Switch { .. })
                || at as usize != self.entries[node as usize] as usize + segment.len() - rest.len();
            let old = &mut self.instructions[at as usize];
            (at, rest) = match (&mut *old, *new) {
                (Jump(target), _) => (*target, rest),
                (Guard { test, .. }, Guard { test: own, .. }) if *test == own => (at + 1, later),
                (Guard { test, exit }, Guard { test: own, .. }) if test.opposite() == own => {
                    if *exit == UNKNOWN {
                        *exit = end;
                        return self.append(node, later);
                    }
                    (*exit, later)
                }
                (Guard { test, exit }, _)
                    if let Some((cell, first)) = test.case()
                        && let Some(value) = value_of(cell) =>
                {
                    let second = *exit;
                    if second == UNKNOWN {
                        *exit = end;
                        return self.append(node, rest);
                    }
                    match self.instructions[second as usize] {
                        Guard { test, exit: UNKNOWN }
                            if test == Test::equals(cell, test.low) && test.low != value =>
                        {
                            let table =
                                self.cases.add_table([(first, at + 1), (test.low, second + 1)]);
                            self.instructions[at as usize] = Switch { cell, table };
                            (at, rest)
                        }
                        _ => (second, rest),
                    }
                }
                (Switch { cell, table }, _) if let Some(value) = value_of(*cell) => {
                    let known = self.cases.get(table, value);
                    if known == UNKNOWN {
                        self.cases.insert(table, value, end);
                        return self.append(node, later);
                    }
                    (known, later)
                }
                (Goto { node: old, .. }, Goto { node: new, .. }) if *old == new => return,
                (Charge(_), Charge(_)) => (at + 1, later),
                (Stop { outcome: old, .. }, Stop { outcome: new, .. }) if *old == new => return,
                (same, new) if *same == new => (at + 1, later),
                _ => {
                    // The first way through a tree is mostly the usual one, so it is copied, to need no jump.
                    if has_branched {
                        *old = Jump(end);
                    } else {
                        let line = self.entries[node as usize] as usize..at as usize;
                        self.instructions.extend_from_within(line.clone());
                        self.sites.extend_from_within(line);
                        self.set_entry(node, end);
                    }
                    return self.append(node, rest);
                }
            };
        }
    }

    fn append(&mut self, node: NodeId, added: &[(Instruction, Site)]) {
        use Instruction::{Call, Following, Goto, Rank, Sum};
        self.instructions.extend(added.iter().map(|it| it.0));
        self.sites.extend(added.iter().map(|it| it.1));
        if let Some(Goto { node: next, to, .. }) = self.instructions.last_mut() {
            *to = self.entries[*next as usize];
            self.referrers.entry(*next).or_default().push(self.sites.len() as Address - 1);
        }
        if let Some(query) = self.query_starting(node) {
            let leaves = |it| {
                matches!(
                    it,
                    Goto { .. } | Call { .. } | Rank { .. } | Following { .. } | Sum { .. }
                )
            };
            query.size +=
                added.len() + query.most_inlined * usize::from(added.iter().any(|it| leaves(it.0)));
        }
    }
}
