//! The VM's values. A copy shares all that it does not change.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::{PackedSymbol, Roster};
use crate::sandbox::{Opaque, too_much_memory};
use crate::script::{LONGEST_LIST, LONGEST_TEXT};
use crate::vm::{AbstractCard, Fault, RoutineId, VmResult, require};
use crate::world::Owner;

/// Sharing makes a huge value cheap to build, so what Rhai does not count needs a limit too.
const MOST_HIDDEN: u32 = 200_000;

/// Each kind holds one whole word or none, so that a value travels in two of the processor's registers.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) enum Datum {
    /// No value, which it is a fault to use.
    #[default]
    Absent,
    /// `()`, with its tag.
    Nothing(i64),
    False,
    True,
    Int(i64),
    /// A number that may differ from state to state.
    Symbol(PackedSymbol),
    Char(i64),
    /// A variable that a closure has captured, by its position among the cells.
    Cell(usize),
    Text(ImmutableString),
    List(Rc<ListValue>),
    Roster(Rc<Roster>),
    Map(Rc<MapValue>),
    Owner(Owner),
    Range(Rc<IntRange>),
    Pointer(Rc<Pointer>),
    Opaque(Rc<Opaque>),
    Foreign(Rc<Foreign>),
    AbstractCard(Rc<AbstractCard>),
}

pub(crate) const NOTHING: Datum = Datum::Nothing(0);

/// All that a value holds, however deeply.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bulk {
    items: u32,
    entries: u32,
    text: u32,
    /// What is inside functions, attempts and checks, and the names of entries.
    hidden: u32,
    symbols: u32,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct ListValue {
    items: Vec<Datum>,
    bulk: Bulk,
}

/// In the order of their names.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct MapValue {
    entries: Vec<(ImmutableString, Datum)>,
    bulk: Bulk,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct IntRange {
    pub start: i64,
    pub end: i64,
    pub is_inclusive: bool,
}

/// A function as a value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pointer {
    pub name: ImmutableString,
    /// The script's function that it was made from, if any.
    pub routine: Option<RoutineId>,
    pub curried: ListValue,
}

/// Something from Rhai's library that can only be looped over. It is equal only to itself.
pub(crate) struct Foreign {
    pub value: Dynamic,
    /// Its first items, and whether those are all.
    pub known: RefCell<(Vec<Datum>, bool)>,
}

impl Datum {
    #[inline(always)]
    pub fn truth(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }

    /// As dropping it, but quick where there is nothing to free.
    #[inline(always)]
    pub fn discard(self) {
        use Datum::{Absent, Cell, Char, False, Int, Nothing, True};
        if matches!(self, Absent | Nothing(_) | False | True | Int(_) | Char(_) | Cell(_)) {
            std::mem::forget(self);
        }
    }

    pub fn letter(letter: char) -> Self {
        Self::Char(u32::from(letter).into())
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> VmResult<Self> {
        let items: Vec<Self> = items.into_iter().collect();
        let add = |sum: Bulk, item: &Self| sum.plus(item.as_item()).checked();
        let bulk = items.iter().try_fold(Bulk::default(), add)?;
        Ok(Self::List(Rc::new(ListValue { items, bulk })))
    }

    pub fn map(entries: impl IntoIterator<Item = (ImmutableString, Self)>) -> VmResult<Self> {
        let mut map = MapValue::default();
        entries.into_iter().try_for_each(|(name, value)| map.insert(&name, value))?;
        Ok(Self::Map(Rc::new(map)))
    }

    pub fn range(start: i64, end: i64, is_inclusive: bool) -> Self {
        Self::Range(Rc::new(IntRange { start, end, is_inclusive }))
    }

    pub fn pointer(name: &str, routine: Option<RoutineId>) -> Self {
        let curried = ListValue::default();
        Self::Pointer(Rc::new(Pointer { name: name.into(), routine, curried }))
    }

    #[inline]
    pub fn bulk(&self) -> Bulk {
        let hidden = |count: usize| Bulk { hidden: count as u32, ..Bulk::default() };
        match self {
            Self::Text(text) => Bulk { text: text.len() as u32, ..Bulk::default() },
            Self::List(list) => list.bulk,
            Self::Map(map) => map.bulk,
            Self::Pointer(pointer) => {
                let curried = pointer.curried.bulk;
                Bulk { symbols: curried.symbols, ..hidden(4 + curried.size()) }
            }
            Self::Opaque(opaque) => {
                let has_symbols = matches!(&**opaque, Opaque::Interception(it) if it.has_symbols());
                Bulk { symbols: has_symbols.into(), ..hidden(opaque.size()) }
            }
            Self::Symbol(_) => Bulk { symbols: 1, ..Bulk::default() },
            _ => Bulk::default(),
        }
    }

    #[inline]
    fn as_item(&self) -> Bulk {
        self.bulk().plus(Bulk { items: 1, ..Bulk::default() })
    }

    /// Changes each value directly inside it, in nothing but its symbols.
    pub(super) fn change_parts(&mut self, mut change: impl FnMut(&mut Self)) {
        let mut symbols = 0;
        let mut each = |part: &mut Self| {
            change(part);
            symbols += part.bulk().symbols;
        };
        let list = match self {
            Self::List(list) => Rc::make_mut(list),
            Self::Pointer(pointer) => &mut Rc::make_mut(pointer).curried,
            Self::Map(map) => {
                let map = Rc::make_mut(map);
                map.entries.iter_mut().for_each(|(_, part)| each(part));
                return map.bulk.symbols = symbols;
            }
            _ => return,
        };
        list.items.iter_mut().for_each(each);
        list.bulk.symbols = symbols;
    }

    /// The values directly inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let (items, entries): (&[Self], &[_]) = match self {
            Self::List(list) => (&list.items, &[]),
            Self::Pointer(pointer) => (&pointer.curried.items, &[]),
            Self::Map(map) => (&[], &map.entries),
            _ => (&[], &[]),
        };
        items.iter().chain(entries.iter().map(|(_, value)| value))
    }
}

impl Bulk {
    /// About how many values it is worth.
    pub fn size(self) -> usize {
        (self.items + 2 * self.entries + self.text / 16 + self.hidden) as usize
    }

    /// The work of going through it once, as the sandbox counts that for Rhai.
    pub fn work(self) -> u64 {
        8 * u64::from(self.items + 2 * self.entries + self.hidden) + 4 * u64::from(self.text)
    }

    pub fn has_symbols(self) -> bool {
        self.symbols > 0
    }

    /// Whether there can be a function or a throw inside.
    pub fn hides_any(self) -> bool {
        self.hidden > 0
    }

    #[inline]
    pub fn checked(self) -> VmResult<Self> {
        require(self.items.max(self.entries) as usize <= LONGEST_LIST)?;
        require(self.text as usize <= LONGEST_TEXT)?;
        if self.hidden > MOST_HIDDEN { Err(too_much_memory().into()) } else { Ok(self) }
    }

    fn plus(self, other: Self) -> Self {
        self.with(other, u32::saturating_add)
    }

    fn minus(self, other: Self) -> Self {
        self.with(other, u32::saturating_sub)
    }

    fn with(self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            items: join(self.items, other.items),
            entries: join(self.entries, other.entries),
            text: join(self.text, other.text),
            hidden: join(self.hidden, other.hidden),
            symbols: join(self.symbols, other.symbols),
        }
    }
}

impl ListValue {
    pub fn all(&self) -> &[Datum] {
        &self.items
    }

    /// For changing their order, and nothing else.
    pub fn reorder(&mut self) -> &mut [Datum] {
        &mut self.items
    }

    /// A negative position counts back from the end.
    #[inline]
    pub fn find(&self, position: i64) -> VmResult<usize> {
        let from_start = if position < 0 { position + self.items.len() as i64 } else { position };
        usize::try_from(from_start).ok().filter(|at| *at < self.items.len()).ok_or(Fault::Mistake)
    }

    #[inline]
    pub fn push(&mut self, item: Datum) -> VmResult {
        self.bulk = self.bulk.plus(item.as_item()).checked()?;
        self.items.push(item);
        Ok(())
    }

    pub fn replace(&mut self, position: usize, item: Datum) -> VmResult {
        self.bulk = self.bulk.minus(self.items[position].bulk()).plus(item.bulk()).checked()?;
        self.items[position] = item;
        Ok(())
    }

    pub fn remove(&mut self, position: usize) -> Datum {
        self.bulk = self.bulk.minus(self.items[position].as_item());
        self.items.remove(position)
    }

    /// Whether all are numbers, and so small that one can be taken from any other.
    pub fn are_numbers(&self) -> bool {
        self.items
            .iter()
            .all(|it| matches!(it, Datum::Int(number) if number.unsigned_abs() < 1 << 62))
    }

    pub fn sort_numbers(&mut self) {
        self.items.sort_unstable_by_key(|it| if let Datum::Int(number) = it { *number } else { 0 });
    }
}

impl MapValue {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &(ImmutableString, Datum)> {
        self.entries.iter()
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|(other, _)| other.as_str().cmp(name))
    }

    pub fn get(&self, name: &str) -> Option<&Datum> {
        Some(&self.entries[self.search(name).ok()?].1)
    }

    pub fn insert(&mut self, name: &ImmutableString, value: Datum) -> VmResult {
        let position = self.search(name).unwrap_or_else(|position| {
            self.entries.insert(position, (name.clone(), NOTHING));
            let hidden = name.len() as u32 / 256;
            self.bulk = self.bulk.plus(Bulk { entries: 1, hidden, ..Bulk::default() });
            position
        });
        self.bulk =
            self.bulk.minus(self.entries[position].1.bulk()).plus(value.bulk()).checked()?;
        self.entries[position].1 = value;
        Ok(())
    }
}

/// It follows from the rest of a value.
impl Hash for Bulk {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Foreign {}

impl Hash for Foreign {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}
