//! The code that has been learnt: for each node, a tree of the segments that start there.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::instruction::{Address, Instruction, UNKNOWN};
use super::sites::Site;
use super::term::{Cell, Symbol, first_cell};
use super::{drawing, order};

/// A point at which segments start.
pub(crate) type NodeId = u32;

/// A position among the queries.
pub(crate) type QueryId = u32;

/// A case this far from the others is kept apart from them.
const WIDEST_GAP: usize = 64;

/// Where a switch's other values lead.
#[derive(Default)]
pub(super) struct Cases {
    low: i32,
    near: Vec<Address>,
    far: FxHashMap<i32, Address>,
}

impl Cases {
    #[inline(always)]
    pub fn get(&self, value: i32) -> Address {
        match self.near.get(value.wrapping_sub(self.low).cast_unsigned() as usize) {
            Some(address) if *address != UNKNOWN => *address,
            _ => self.far.get(&value).copied().unwrap_or(UNKNOWN),
        }
    }

    fn insert(&mut self, value: i32, address: Address) {
        if self.near.is_empty() {
            self.low = value;
        }
        let (gap, length) = (value.abs_diff(self.low) as usize, self.near.len());
        if value < self.low && gap <= WIDEST_GAP {
            // With room to spare, since values often come from the top down.
            let room = gap + length.min(1 << 20);
            self.near.splice(0..0, std::iter::repeat_n(UNKNOWN, room));
            self.low -= room as i32;
        } else if value >= self.low && gap <= length + WIDEST_GAP {
            self.near.resize(length.max(gap + 1), UNKNOWN);
        } else {
            self.far.insert(value, address);
            return;
        }
        self.near[value.abs_diff(self.low) as usize] = address;
    }
}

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

pub(crate) struct ResidualCode {
    pub(super) instructions: Vec<Instruction>,
    /// For each instruction, where in the scripts it came from.
    pub(super) sites: Vec<Site>,
    /// For each node, where its tree starts.
    pub(super) entries: Vec<Address>,
    /// The first is for every switch that has only its usual value.
    pub(super) cases: Vec<Cases>,
    pub(super) lists: IndexSet<Box<[Symbol]>, FxBuildHasher>,
    pub(super) queries: Vec<QueryCode>,
    /// Whether some query leaves more numbers than can be remembered.
    pub(super) returns_many: bool,
    /// By first node.
    query_at: FxHashMap<NodeId, QueryId>,
}

impl Default for ResidualCode {
    fn default() -> Self {
        let (entries, lists, queries, returns_many, query_at) = Default::default();
        let (instructions, sites) = (vec![Instruction::Unknown], vec![0]);
        Self {
            instructions,
            sites,
            entries,
            cases: vec![Cases::default()],
            lists,
            queries,
            returns_many,
            query_at,
        }
    }
}

impl ResidualCode {
    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        36 * self.instructions.len()
            + 4 * self.entries.len()
            + 100 * (self.cases.len() + self.queries.len())
            + self.lists.first().map_or(0, |it| size_of_val(&it[..])) * self.lists.len()
    }

    /// For an instruction that only works out a number.
    #[inline(never)]
    pub(super) fn carry_out(&self, instruction: Instruction, cells: &mut [i32]) {
        let list = |position: u32| &self.lists[position as usize];
        let (to, value) = match instruction {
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

    /// Drops the trees of these nodes, and of any that have copied them. Says whether `watched` was one.
    pub(super) fn invalidate(&mut self, mut nodes: Vec<NodeId>, watched: Option<NodeId>) -> bool {
        let mut is_among = false;
        while let Some(node) = nodes.pop() {
            self.entries[node as usize] = UNKNOWN;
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
        use Instruction::{Bit, Goto, Guard, Jump, Stop, Switch};
        let (mut at, mut rest) = (self.entries[node as usize], segment);
        while let [(new, _), later @ ..] = rest {
            let (old, end) = (&mut self.instructions[at as usize], self.sites.len() as Address);
            at = match (&mut *old, *new) {
                (Jump(target), _) => {
                    at = *target;
                    continue;
                }
                (Guard { test, .. }, Guard { test: own, .. }) if *test == own => at + 1,
                (Guard { test, exit }, Guard { test: own, .. }) if test.opposite() == own => {
                    if *exit == UNKNOWN {
                        *exit = end;
                        return self.append(node, later);
                    }
                    *exit
                }
                (Bit { cell, mask, bits, exit }, Bit { cell: own, mask: asked, bits: has, .. })
                    if (*cell, *mask) == (own, asked) =>
                {
                    if *bits != has && *exit == UNKNOWN {
                        *exit = end;
                        return self.append(node, later);
                    }
                    if *bits == has { at + 1 } else { *exit }
                }
                (Switch { cell, usual, cases }, Switch { cell: own, usual: value, .. })
                    if *cell == own =>
                {
                    let known = self.cases[*cases as usize].get(value);
                    if *usual != value && known == UNKNOWN {
                        if *cases == 0 {
                            *cases = self.cases.len() as u32;
                            self.cases.push(Cases::default());
                        }
                        self.cases[*cases as usize].insert(value, end);
                        return self.append(node, later);
                    }
                    if *usual == value { at + 1 } else { known }
                }
                (Goto { node: old, .. }, Goto { node: new, .. }) if *old == new => return,
                (Stop { outcome: old, .. }, Stop { outcome: new, .. }) if *old == new => return,
                (same, new) if *same == new => at + 1,
                _ => {
                    match at == self.entries[node as usize] {
                        true => self.entries[node as usize] = end,
                        false => *old = Jump(end),
                    }
                    return self.append(node, rest);
                }
            };
            rest = later;
        }
    }

    fn append(&mut self, node: NodeId, added: &[(Instruction, Site)]) {
        self.instructions.extend(added.iter().map(|it| it.0));
        self.sites.extend(added.iter().map(|it| it.1));
        if let Some(query) = self.query_starting(node) {
            use Instruction::{Call, Following, Goto, Rank, Sum};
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
