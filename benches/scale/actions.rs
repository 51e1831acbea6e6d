//! The odds of every built-in action, a whole-ruleset `compare`, and a reload.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use crate::{Case, is_wanted, milliseconds, open};

const SIX_WAY_GRAPPLE: [&str; 3] = [
    "add ann; add ben; add cat size=1; add dan size=-1",
    "eval hold::form(characters(), lynn)",
    "odds guard grapple reverse",
];

fn answer(ruleset: &str, line: &str) -> Json {
    serde_json::from_str(&open(ruleset, "").run(line).unwrap().json()).unwrap()
}

fn texts(list: &Json) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.get("line").unwrap_or(item).as_str().unwrap())
}

pub fn report() {
    println!(
        "| Ruleset | Lines | Slowest | Opening and answering | Most memory | Reload | Whole `compare` |"
    );
    println!("| --- | ---: | --- | ---: | ---: | ---: | ---: |");
    for ruleset in
        texts(&answer("liberi-gothica", "ruleset")["rulesets"]).filter(|it| is_wanted(it))
    {
        // Comparing a ruleset with itself lists a line for every action and sample character.
        let compare = format!("compare {ruleset}");
        let tried = answer(ruleset, &compare);
        let lines = texts(&tried["unchanged"]).chain(texts(&tried["skipped"]));
        let lines = lines.filter(|line| !needs_item(ruleset, line));
        let mut cases: Vec<Case> =
            lines.map(|line| Case::of(ruleset, &[&format!("odds {line}")])).collect();
        cases.extend(hardest(ruleset));
        let measured: Vec<_> =
            cases.iter().map(|case| (case.measure(), case.lines.last().unwrap())).collect();
        let (slowest, line) =
            measured.iter().max_by_key(|(cost, _)| cost.opening + cost.answering).unwrap();
        let memory = measured.iter().map(|(cost, _)| cost.peak_megabytes).fold(0.0, f64::max);
        let times = [
            slowest.opening + slowest.answering,
            reload(ruleset),
            Case::of(ruleset, &[&compare]).measure().answering,
        ];
        let [slowest, reload, compare] = times.map(milliseconds);
        println!(
            "| `{ruleset}` | {} | `{line}` | {slowest} | {memory:.0} MB | {reload} | {compare} |",
            cases.len()
        );
    }
}

/// `compare` lists such a line without the item that it must name.
fn needs_item(ruleset: &str, line: &str) -> bool {
    open(ruleset, "").run(line).is_err_and(|it| it.to_string().contains("=ITEM"))
}

fn hardest(ruleset: &str) -> Vec<Case> {
    if ruleset.starts_with("liberi-gothica") {
        let drowning = ["odds given lynn swim dive then round until lynn.drowned"];
        return vec![Case::of(ruleset, &SIX_WAY_GRAPPLE), Case::of(ruleset, &drowning)];
    }
    let fall = ["add acrobat tumbling=10", "odds acrobat tumbling fall yards=500"];
    ruleset.starts_with("earthdawn").then(|| Case::of(ruleset, &fall)).into_iter().collect()
}

fn reload(ruleset: &str) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    open(ruleset, "")
        .run(&format!("new \"{}\" --copy {ruleset}", folder.path().display()))
        .unwrap();
    let file = folder.path().join(format!("rulesets/{ruleset}.yaml"));
    let (mut game, text) = (open(file.to_str().unwrap(), ""), fs::read_to_string(&file).unwrap());
    let times = (0..20).map(|save| {
        fs::write(&file, format!("{text}# {save}\n")).unwrap();
        let start = Instant::now();
        assert!(!game.reload().unwrap().is_broken_save());
        start.elapsed()
    });
    times.min().unwrap()
}
