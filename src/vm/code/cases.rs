//! Which arms of a `switch` a value matches. Rhai keeps only a hash of each case, so it is asked.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use rhai::{AST, BinaryExpr, Engine, Expr, Module, Position, Scope, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use crate::sandbox::{Opaque, Run, case_for};
use crate::script::{CaseValues, range_cases};
use crate::vm::{Datum, VmResult, require};

const MOST_REMEMBERED: usize = 1_000;
const VALUE: &str = "value";

pub(crate) struct SwitchTable {
    /// The same `switch`, giving the position of the case that matches.
    finder: AST,
    /// The arms of each case.
    arms: Vec<Vec<usize>>,
    /// Unless the `switch` is the prelude's own, and so takes anything.
    values: Option<CaseValues>,
    ranges: Vec<(RangeInclusive<i64>, usize)>,
    found: RefCell<FxHashMap<Datum, Option<usize>>>,
}

impl SwitchTable {
    pub fn of(switch: &SwitchCasesCollection, values: Option<CaseValues>) -> Self {
        let (mut cases, mut arms) = (switch.cases.clone(), Vec::new());
        for case in cases.values_mut() {
            let own = std::mem::replace(&mut case.blocks, [arms.len()].into_iter().collect());
            arms.push(own.to_vec());
        }
        let at = Position::NONE;
        let answer = |case| BinaryExpr {
            lhs: Expr::BoolConstant(true, at),
            rhs: Expr::IntegerConstant(case, at),
        };
        let expressions = (0..arms.len() as i64).map(answer).collect();
        let (ranges, def_case) = Default::default();
        let finder = SwitchCasesCollection { expressions, cases, ranges, def_case };
        let value = Expr::Variable(Box::new((None, VALUE.into(), Default::default(), 0)), None, at);
        let finder = AST::new([Stmt::Switch(Box::new((value, finder)), at)], Module::new());
        Self { finder, arms, values, ranges: range_cases(switch), found: RefCell::default() }
    }

    /// The arm to try once `skipped` have failed their guards.
    pub fn arm(&self, run: Run<'_>, value: &Datum, skipped: usize) -> VmResult<Option<usize>> {
        let value = &value.clone().wholly_pinned(run);
        // The same whether or not it is remembered, since an earlier question may have met it.
        run.charge(200 + value.bulk().work() + self.ranges.len() as u64);
        let within = |(range, arm): &(RangeInclusive<i64>, usize)| {
            matches!(value, Datum::Int(number) if range.contains(number)).then_some(*arm)
        };
        let cases = self.case(run, value)?.into_iter().flat_map(|case| &self.arms[case]).copied();
        Ok(cases.chain(self.ranges.iter().filter_map(within)).nth(skipped))
    }

    fn case(&self, run: Run<'_>, value: &Datum) -> VmResult<Option<usize>> {
        let mut found = self.found.borrow_mut();
        if let Some(case) = found.get(value) {
            return Ok(*case);
        }
        require(!holds_open_hand(value))?;
        let mut sought = value.to_dynamic(run)?;
        if let Some(values) = &self.values {
            sought = case_for(run, sought, values)?;
        }
        let mut scope = Scope::new();
        scope.push_dynamic(VALUE, sought);
        let case = Engine::new_raw().eval_ast_with_scope::<i64>(&mut scope, &self.finder);
        let case = case.ok().map(|case| case as usize);
        if found.len() < MOST_REMEMBERED && value.bulk().size() < 16 {
            found.insert(value.clone(), case);
        }
        Ok(case)
    }
}

fn holds_open_hand(value: &Datum) -> bool {
    matches!(value, Datum::Opaque(it) if matches!(**it, Opaque::OpenHand(_)))
        || value.bulk().hides_any() && value.parts().any(holds_open_hand)
}
