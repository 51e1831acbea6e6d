//! What Rhai does with syntax and not with a function, done by Rhai: parts of text and of numbers,
//! and the items of whatever else can be looped over.

use std::cell::OnceCell;

use rhai::packages::{BasicArrayPackage, CorePackage, Package};
use rhai::{AST, Dynamic, Engine, Scope};

use crate::sandbox::Run;
use crate::vm::{Datum, Fault, VmResult};

const FALLBACKS: &str = "
    fn part(whole, at) { whole[at] }
    fn with_part(whole, at, part) { whole[at] = part; whole }
    fn first(items, count) {
        let found = [];
        for item in items { if found.len() == count { break; } found.push(item); }
        found
    }
";

#[derive(Default)]
pub(crate) struct Fallbacks(OnceCell<(Engine, AST)>);

impl Fallbacks {
    fn call(&self, run: Run<'_>, name: &str, arguments: &[&Datum]) -> VmResult<Dynamic> {
        let prepare = || {
            let mut engine = Engine::new_raw();
            CorePackage::new().register_into_engine(&mut engine);
            BasicArrayPackage::new().register_into_engine(&mut engine);
            let ast = engine.compile(FALLBACKS).expect("the fallbacks compile");
            (engine, ast)
        };
        let (engine, ast) = self.0.get_or_init(|| run.uncounted(prepare));
        let arguments =
            arguments.iter().map(|it| it.to_dynamic(run)).collect::<VmResult<Vec<_>>>()?;
        engine.call_fn(&mut Scope::new(), ast, name, arguments).map_err(|_| Fault::Mistake)
    }

    pub fn part(&self, run: Run<'_>, whole: &Datum, at: &Datum) -> VmResult<Datum> {
        Datum::of_dynamic(self.call(run, "part", &[whole, at])?)
    }

    pub fn with_part(
        &self,
        run: Run<'_>,
        whole: &Datum,
        at: &Datum,
        part: &Datum,
    ) -> VmResult<Datum> {
        let changed = Datum::of_dynamic(self.call(run, "with_part", &[whole, at, part])?)?;
        changed.bulk().checked().map(|_| changed)
    }

    /// Its item at a position, if it has so many.
    pub fn item(&self, run: Run<'_>, items: &Datum, position: usize) -> VmResult<Option<Datum>> {
        let Datum::Foreign(foreign) = items else { return Err(Fault::Mistake) };
        let (known, is_whole) = &mut *foreign.known.borrow_mut();
        if position >= known.len() && !*is_whole {
            let count = 2 * position + 16;
            let found = self.call(run, "first", &[items, &Datum::Int(count as i64)])?;
            let found = found.into_array().map_err(|_| Fault::Mistake)?.into_iter();
            *known = found.map(Datum::of_dynamic).collect::<VmResult<_>>()?;
            *is_whole = known.len() < count;
        }
        Ok(known.get(position).cloned())
    }
}
