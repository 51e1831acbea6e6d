//! Functions that put a question to a closure. Rhai's own take any answer but `true` for no.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, Map, NativeCallContext,
};

use super::lists::clamped;
use crate::problem::Problem;
use crate::sandbox::{Host, RhaiResult, guard};
use crate::script::wrong_answer;

/// A closure, and the call that it was handed to.
struct Callback<'a> {
    host: &'a Host,
    context: NativeCallContext<'a>,
    function: FnPtr,
}

impl Callback<'_> {
    fn wrong<T>(&self, wanted: &str, answer: &Dynamic) -> RhaiResult<T> {
        let found = self.context.engine().map_type_name(answer.type_name());
        let problem = wrong_answer(self.context.fn_name(), wanted, found);
        guard(self.host, &self.context, |_| Err(problem))
    }

    fn verdict(&self, answer: Dynamic) -> RhaiResult<bool> {
        answer.as_bool().or_else(|_| self.wrong("true or false", &answer))
    }

    fn answer(&self, index: usize, item: &mut Dynamic) -> RhaiResult<Dynamic> {
        let (Self { context, function, .. }, index) = (self, [(index as i64).into()]);
        let name = context.fn_name();
        function.call_raw_with_extra_args(name, context, Some(item), [], index, Some(0))
    }

    fn accepts(&self, index: usize, item: &mut Dynamic) -> RhaiResult<bool> {
        self.verdict(self.answer(index, item)?)
    }

    /// The position of the first item from `start` on that gets the answer `wanted`.
    fn first(&self, items: &mut Array, start: i64, wanted: bool) -> RhaiResult<Option<usize>> {
        let start = clamped(start, items.len());
        for (index, item) in items.iter_mut().enumerate().skip(start) {
            if self.accepts(index, item)? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn position(&self, items: &mut Array, start: i64) -> RhaiResult<i64> {
        Ok(self.first(items, start, true)?.map_or(-1, |index| index as i64))
    }

    fn find(&self, items: &mut Array, start: i64) -> RhaiResult<Dynamic> {
        Ok(self.first(items, start, true)?.map_or(Dynamic::UNIT, |index| items[index].clone()))
    }

    /// The first answer from `start` on that is not `()`.
    fn first_answer(&self, items: &mut Array, start: i64) -> RhaiResult<Dynamic> {
        let start = clamped(start, items.len());
        for (index, item) in items.iter_mut().enumerate().skip(start) {
            match self.answer(index, item)? {
                answer if answer.as_bool() == Ok(false) => {
                    return self.wrong("a value or `()`", &answer);
                }
                answer if answer.is_unit() => {}
                answer => return Ok(answer),
            }
        }
        Ok(Dynamic::UNIT)
    }

    /// Rhai's own hands a parameter the item's position, which passes for the item.
    fn each(&self, items: &mut Array) -> RhaiResult<()> {
        for item in items {
            match self.function.call_raw(&self.context, Some(item), []).map_err(|error| *error) {
                Err(EvalAltResult::ErrorFunctionNotFound(..)) => {
                    let problem = Problem::new("`for_each` does not hand its function the item")
                        .with_help("write a loop: `for item in list { ... }`");
                    return guard(self.host, &self.context, |_| Err(problem));
                }
                result => drop(result?),
            }
        }
        Ok(())
    }

    /// The items that it turns down, and those that it accepts.
    fn sift(&self, items: &Array) -> RhaiResult<[Array; 2]> {
        let mut parts = [Array::new(), Array::new()];
        for (index, mut item) in items.iter().cloned().enumerate() {
            parts[usize::from(self.accepts(index, &mut item)?)].push(item);
        }
        Ok(parts)
    }

    fn sift_map(&self, entries: &Map) -> RhaiResult<[Map; 2]> {
        let (Self { context, function, .. }, mut parts) = (self, [Map::new(), Map::new()]);
        for (key, mut item) in entries.clone() {
            let (name, this, first) = (context.fn_name(), Some(&mut item), [(&key).into()]);
            let answer =
                function.call_raw_with_extra_args(name, context, this, first, [], Some(1))?;
            parts[usize::from(self.verdict(answer)?)].insert(key, item);
        }
        Ok(parts)
    }

    fn order(&self, one: &Dynamic, other: &Dynamic) -> RhaiResult<Ordering> {
        let answer = self.function.call_raw(&self.context, None, [one.clone(), other.clone()])?;
        match (answer.as_int(), answer.as_bool()) {
            (Ok(number), _) => Ok(number.cmp(&0)),
            (_, Ok(is_first)) => Ok(if is_first { Ordering::Less } else { Ordering::Greater }),
            _ => self.wrong("a number", &answer),
        }
    }

    /// Equal items keep their order. The standard sort may panic if the answers are inconsistent.
    fn sorted(&self, items: &[Dynamic]) -> RhaiResult<Array> {
        if items.len() < 2 {
            return Ok(items.to_vec());
        }
        let (first, second) = items.split_at(items.len() / 2);
        let mut earlier = self.sorted(first)?.into_iter().peekable();
        let mut merged = Array::with_capacity(items.len());
        for item in self.sorted(second)? {
            while let Some(next) = earlier.peek()
                && self.order(&item, next)?.is_ge()
            {
                merged.extend(earlier.next());
            }
            merged.push(item);
        }
        merged.extend(earlier);
        Ok(merged)
    }
}

pub(super) fn register(engine: &mut Engine, host: &Rc<Host>) {
    // A function of a list or a map, a closure, and perhaps more. Only a pure one works on a constant.
    macro_rules! bind {
        ($name:expr, $is_pure:expr, |$callback:ident, $subject:ident: $kind:ty $(, $more:ident: $other:ty)?| $body:expr) => {{
            let host = Rc::clone(host);
            let body = move |context: NativeCallContext, $subject: &mut $kind, function: FnPtr $(, $more: $other)?| -> RhaiResult<_> {
                let $callback = Callback { host: &host, context, function };
                Ok($body)
            };
            FuncRegistration::new($name).with_purity($is_pure).register_into_engine(engine, body);
        }};
    }
    const PURE: bool = true;
    bind!("some", PURE, |it, items: Array| it.first(items, 0, true)?.is_some());
    bind!("all", PURE, |it, items: Array| it.first(items, 0, false)?.is_none());
    bind!("index_of", PURE, |it, items: Array| it.position(items, 0)?);
    bind!("index_of", PURE, |it, items: Array, start: i64| it.position(items, start)?);
    bind!("find", PURE, |it, items: Array| it.find(items, 0)?);
    bind!("find", PURE, |it, items: Array, start: i64| it.find(items, start)?);
    bind!("find_map", PURE, |it, items: Array| it.first_answer(items, 0)?);
    bind!("find_map", PURE, |it, items: Array, start: i64| it.first_answer(items, start)?);
    bind!("filter", PURE, |it, items: Array| it.sift(items).map(|[_, accepted]| accepted)?);
    bind!("filter", PURE, |it, map: Map| it.sift_map(map).map(|[_, accepted]| accepted)?);
    bind!("for_each", !PURE, |it, items: Array| it.each(items)?);
    for (name, keeps) in [("retain", true), ("drain", false)] {
        bind!(name, !PURE, |it, items: Array| keep(it.sift(items)?, keeps, items));
        bind!(name, !PURE, |it, entries: Map| keep(it.sift_map(entries)?, keeps, entries));
    }
    for (in_place, copying) in [("sort", "order"), ("sort_by", "order_by")] {
        bind!(in_place, !PURE, |it, items: Array| *items = it.sorted(items)?);
        bind!(copying, PURE, |it, items: Array| it.sorted(items)?);
    }
}

/// Leaves one part in `subject`, and gives the other.
fn keep<T>([refused, accepted]: [T; 2], keeps_accepted: bool, subject: &mut T) -> T {
    let (kept, rest) = if keeps_accepted { (accepted, refused) } else { (refused, accepted) };
    *subject = kept;
    rest
}
