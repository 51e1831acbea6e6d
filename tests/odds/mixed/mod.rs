//! Scripts and questions made at random, which mix every feature that odds know of. Their odds must
//! agree with real play: in every way that it can go where they are small, and many times over where they are not.

mod bounds;
mod oracle;
mod scenario;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde_json::Value as Json;

use crate::harness::{Answer, TestGame, number, number_from_env};
use bounds::plausible;
use oracle::{Chances, Oracle, RESULTS, sheets};
use scenario::{Answering, Scenario, Size, writer};

const PLAYS: u32 = 2_500;
const ROUNDING: f64 = 1e-9;

/// How a scenario came out, where odds and play agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Exact,
    Sampled,
    BestPlay,
    /// Best play says why it can give no answer, and play has that cause.
    Declined,
    SameError,
}

fn message(answer: &Json) -> &str {
    answer["error"]["message"].as_str().unwrap_or_default()
}

fn ensure(holds: bool, difference: impl FnOnce() -> String) -> Result<(), String> {
    holds.then_some(()).ok_or_else(difference)
}

/// The odds of what play has counted, with whatever cannot change filled in.
fn chances(scenario: &Scenario, table: &mut TestGame, odds: &Json, counted: &Chances) -> Chances {
    let mut usual = sheets(table);
    usual.extend(RESULTS.map(|name| (name.to_owned(), Json::Null)));
    usual.insert("refused".to_owned(), false.into());
    let names: BTreeSet<&String> = counted.keys().map(|(name, _)| name).collect();
    let shown =
        names.into_iter().filter(|name| scenario.shown.is_none_or(|all| all.contains(*name)));
    let each = |name: &String| {
        let chances = odds.chances(name, usual.get(name).unwrap_or(&Json::Null));
        chances
            .into_iter()
            .map(|(value, chance)| ((name.clone(), value), chance))
            .collect::<Vec<_>>()
    };
    shown.flat_map(each).collect()
}

/// The bounds on a chance, where it is a share of some plays, or else exact.
fn bounds(share: f64, plays: Option<f64>) -> RangeInclusive<f64> {
    match plays {
        Some(plays) => plausible(share.clamp(0.0, 1.0), plays),
        None => share - ROUNDING..=share + ROUNDING,
    }
}

/// Compares the chance of each value, and of each number or less. `plays` is absent where the oracle is exact.
fn compare(
    scenario: &Scenario,
    table: &mut TestGame,
    odds: &Json,
    oracle: &Oracle<'_>,
    plays: Option<f64>,
) -> Result<(), String> {
    let samples = odds["samples"].as_f64();
    if scenario.filter.is_some() && samples.is_none() {
        let passed = bounds(oracle.counted / plays.unwrap_or(1.0), plays);
        ensure(passed.contains(&number(&odds["if"]["p"])), || {
            format!("`--if` holds for {passed:?}: {odds}")
        })?;
    }
    if oracle.counted == 0.0 || odds["if"]["p"] == 0.0 {
        return Ok(());
    }
    let found = chances(scenario, table, odds, &oracle.chances);
    let names: BTreeSet<&String> = found.keys().map(|(name, _)| name).collect();
    let outcomes =
        found.keys().chain(oracle.chances.keys().filter(|(name, _)| names.contains(name)));
    for (name, value) in outcomes {
        let limit = value.parse::<i64>().ok();
        let at_most = |other: &str| {
            other.parse::<i64>().ok().zip(limit).is_some_and(|(it, limit)| it <= limit)
        };
        for counts in [&(|other: &str| other == value) as &dyn Fn(&str) -> bool, &at_most] {
            let sum = |all: &Chances| -> f64 {
                let own = all
                    .range((name.clone(), String::new())..)
                    .take_while(|(key, _)| key.0 == *name);
                own.filter(|(key, _)| counts(&key.1)).map(|(_, chance)| chance).sum()
            };
            let given = bounds(sum(&found), samples);
            let played =
                bounds(sum(&oracle.chances) / oracle.counted, plays.map(|_| oracle.counted));
            ensure(given.start() <= played.end() && played.start() <= given.end(), || {
                format!("{name} = {value}: odds give {given:?}, and play {played:?}")
            })?;
            if names.len() * found.len() > 20_000 {
                break;
            }
        }
    }
    Ok(())
}

fn ask(scenario: &Scenario, oracle: &Oracle<'_>) -> String {
    let asks: Vec<&str> = oracle.asked.iter().copied().collect();
    match scenario.answering {
        Answering::Betting if asks.contains(&"bet") => {
            format!("{} --answer bet=true", scenario.question())
        }
        Answering::Best { aim: (aim, _), is_least } if !asks.is_empty() => {
            let flag = if is_least { "--least" } else { "--most" };
            format!("{} --best {} {flag} {aim}", scenario.question(), asks.join(","))
        }
        _ => scenario.question(),
    }
}

/// `None` for one that has too many ways to play.
fn check_small(scenario: &Scenario, samples: bool) -> Result<Option<Agreement>, String> {
    let mut oracle = Oracle::new(scenario, scenario.open("no-copies.yaml"));
    let worth = oracle.play_every_way();
    if oracle.is_too_large {
        return Ok(None);
    }
    let (mut table, question) = (scenario.open("scenario.yaml"), ask(scenario, &oracle));
    let odds = table.answer(&question);
    let differs = || {
        format!("{question}\ngives {odds},\nand play {worth} with the errors {:?}", oracle.errors)
    };
    if !oracle.errors.is_empty() {
        ensure(oracle.errors.iter().any(|error| message(&odds).starts_with(error)), differs)?;
        return Ok(Some(Agreement::SameError));
    }
    let has_cause = message(&odds).contains("refused") && oracle.has_refused
        || message(&odds).contains("`game.top`, which players cannot see")
        || message(&odds).contains("+hit");
    if question.contains("--best") && has_cause {
        return Ok(Some(Agreement::Declined));
    }
    ensure(odds["method"] == "exact", differs)?;
    if question.contains("--best") {
        ensure((number(&odds["best"]["value"]) - worth).abs() < ROUNDING, differs)?;
        return check_policy(scenario, &mut table, &odds, &oracle)
            .map(|()| Some(Agreement::BestPlay));
    }
    compare(scenario, &mut table, &odds, &oracle, None)?;
    if samples {
        let odds = table.answer(&format!("{question} --runs {PLAYS}"));
        ensure(odds["ok"] == true, || format!("sampling gives {odds}"))?;
        compare(scenario, &mut table, &odds, &oracle, None)?;
    }
    Ok(Some(Agreement::Exact))
}

/// The other figures must be what the same line gives with those answers.
fn check_policy(
    scenario: &Scenario,
    table: &mut TestGame,
    odds: &Json,
    oracle: &Oracle<'_>,
) -> Result<(), String> {
    let best = &odds["best"];
    let is_life = [&best["most"], &best["least"]].contains(&&"ann.life".into());
    if !is_life || oracle.has_refused || scenario.shown.is_some() {
        return Ok(());
    }
    let asks = best["asks"].as_array().unwrap();
    let flag = |ask: &Json, formula: &Json| {
        format!(" --answer {}={}", ask["ask"].as_str().unwrap(), formula.as_str().unwrap())
    };
    let policy =
        (asks.iter().map(|ask| flag(ask, &ask["formula"])).collect(), &best["policy_value"]);
    let fixed = asks.iter().filter(|_| asks.len() == 1).flat_map(|ask| {
        let always = ask["always"].as_array().unwrap().iter();
        always.map(|it| (flag(ask, &it["answer"]), &it["value"]))
    });
    for (flags, worth) in [policy].into_iter().chain(fixed) {
        let odds = table.answer(&format!("{}{flags} --show ann.life", scenario.question()));
        let mean = odds["fields"]["ann.life"]["mean"].as_f64();
        ensure(mean.is_some_and(|it| (it - number(worth)).abs() < ROUNDING), || {
            format!("{flags} is said to be worth {worth}, and gives {odds}")
        })?;
    }
    Ok(())
}

fn check_full(scenario: &Scenario) -> Result<Option<Agreement>, String> {
    let mut oracle = Oracle::new(scenario, scenario.open("scenario.yaml"));
    oracle.play_at_random(PLAYS);
    let mut table = scenario.open("scenario.yaml");
    let odds = table.answer(&ask(scenario, &oracle));
    if odds["ok"] == false || !oracle.errors.is_empty() {
        // An error may be too rare for the plays to have met it.
        let is_fair = odds["ok"] == false && !message(&odds).contains("disagree");
        ensure(is_fair, || format!("odds give {odds}, and play {:?}", oracle.errors))?;
        return Ok((!oracle.errors.is_empty()).then_some(Agreement::SameError));
    }
    compare(scenario, &mut table, &odds, &oracle, Some(PLAYS.into()))?;
    Ok(Some(if odds["method"] == "exact" { Agreement::Exact } else { Agreement::Sampled }))
}

/// Repeats a scenario until a die says stop, with `repeats` shown and without, which is solved in one pass.
/// Says whether the two were solved apart, unless its world has too many states.
fn check_unhurried(scenario: &Scenario) -> Result<Option<bool>, String> {
    let mut table = scenario.open("scenario.yaml");
    let steps = format!("odds {}; eval roll(\"d3\") until result == 1", scenario.steps.join("; "));
    let mut values = |max: u32| {
        let odds = table.answer(&format!("{steps} max {max}"));
        let fields = odds["fields"].as_object().filter(|_| odds["method"] == "exact")?;
        let sheets = fields.iter().filter(|(name, _)| name.contains('.'));
        Some(sheets.map(|(_, it)| it["values"].as_array().map_or(0, Vec::len)).sum::<usize>())
    };
    let Some(first) = values(1).filter(|count| *count < 12) else { return Ok(None) };
    if values(2).is_none_or(|count| count > first + 2) || values(2) != values(3) {
        return Ok(None);
    }
    let filter = scenario.filter.map(|(code, _)| format!(" --if {code}")).unwrap_or_default();
    let question = format!("{steps} max 400{filter} --show refused,ann.life,bob.life,game.alarm");
    let [brief, full] = ["", ",repeats"].map(|more| table.answer(&format!("{question}{more}")));
    if full["method"] != "exact" {
        return Ok(None);
    }
    let differs = || format!("{question}\ngives {brief},\nand with repeats {full}");
    ensure(brief["method"] == "exact" && brief["cut_short"] == full["cut_short"], differs)?;
    for name in ["refused", "ann.life", "bob.life", "game.alarm"] {
        let mut gaps = BTreeMap::from_iter(brief.chances(name, &Json::Null));
        full.chances(name, &Json::Null)
            .into_iter()
            .for_each(|(value, it)| *gaps.entry(value).or_default() -= it);
        ensure(gaps.values().all(|gap| gap.abs() < ROUNDING), differs)?;
    }
    Ok(Some(brief["unresolved"] != full["unresolved"]))
}

/// Checks scenarios until so many have been compared, and counts how they came out.
fn check(size: Size, wanted: u64) -> BTreeMap<Agreement, u64> {
    let (mut writer, mut counts, mut differences) = (writer(size), BTreeMap::new(), Vec::new());
    let mut with_items = 0;
    for number in number_from_env("FIRST_SCRIPT", 0).. {
        let scenario = Scenario::new(&mut writer, size, number);
        let checked = match size {
            Size::Small => check_small(&scenario, number % 5 == 0),
            Size::Full => check_full(&scenario),
        };
        match checked {
            Ok(agreement) => {
                with_items += u64::from(agreement.is_some() && scenario.has_items());
                agreement.into_iter().for_each(|it| *counts.entry(it).or_insert(0) += 1)
            }
            Err(difference) => differences.push(format!("{number}: {scenario}{difference:.900}\n")),
        }
        if counts.values().sum::<u64>() == wanted || differences.len() == 6 {
            break;
        }
    }
    assert!(differences.is_empty(), "after {counts:?}:\n{}", differences.join("\n"));
    println!("{counts:?}, of which {with_items} have items");
    assert!(with_items >= wanted / 5, "only {with_items} have items");
    counts
}

/// `MIXED_SCRIPTS=20000` asks for more.
#[test]
fn small_odds_equal_a_count_of_every_way_to_play() {
    let wanted = number_from_env("MIXED_SCRIPTS", 300);
    let counts = check(Size::Small, wanted);
    assert!(
        counts[&Agreement::Exact] > wanted / 2 && counts[&Agreement::BestPlay] > wanted / 20,
        "{counts:?}"
    );
}

/// `LONG_SCRIPTS=1000` asks for more.
#[test]
fn odds_in_one_pass_equal_those_carried_through_every_repeat() {
    let (mut writer, wanted) = (writer(Size::Small), number_from_env("LONG_SCRIPTS", 30));
    let checked = (number_from_env("FIRST_SCRIPT", 0)..).filter_map(|number| {
        let scenario = Scenario::new(&mut writer, Size::Small, number);
        check_unhurried(&scenario)
            .unwrap_or_else(|difference| panic!("{number}: {scenario}{difference:.900}"))
    });
    let apart = checked.take(wanted as usize).filter(|is_apart| *is_apart).count();
    assert!(apart as u64 > wanted / 2, "only {apart} were solved in one pass");
}

/// `FULL_SCRIPTS=300` asks for more.
#[test]
fn full_sized_odds_fit_many_real_plays() {
    let wanted = number_from_env("FULL_SCRIPTS", 4);
    let counts = check(Size::Full, wanted);
    assert!(counts[&Agreement::Exact] >= wanted / 2, "{counts:?}");
}
