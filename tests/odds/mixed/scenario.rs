//! Rules, scripts and a question, made at random from one number.

use std::fmt;

use serde_json::{Value as Json, json};

use crate::harness::{Folder, TestGame, Writer};

/// What odds are compared on, by the names that they have there.
pub type Facts = serde_json::Map<String, Json>;

/// A formula, and the same thing worked out from what play has left.
pub type Formula<T> = (&'static str, fn(&Facts) -> T);

const HOOKS: [(&str, &str, &str); 6] = [
    ("hurt", "when: change, field: life", "me, event"),
    ("slowed", "when: change, field: speed", "me, event"),
    ("dealt", "when: change, field: hand", "me, event"),
    ("acted", "when: action, result: score", "me, event"),
    ("dawn", "when: round", "me"),
    ("up", "when: turn", "me"),
];
/// Hooks in the middle of an action, each with its keys, its `if` and what it does.
const VALUE_HOOKS: [(&str, &str, &str); 8] = [
    ("when: roll", r#"event.kind != "pool" && (§i)"#, "§r"),
    ("when: roll, named: hard", "§i", "§r"),
    ("when: roll, named: many", "§i", "§m"),
    ("when: check", "§f", "§c"),
    ("when: check, named: [hard, act first]", "§f", "§c"),
    ("when: harm", "§i", "§j"),
    ("when: harm", r#"event.type == "fire" || value > 1"#, "§j"),
    (
        "when: luck",
        r#"if type_of(value) == "pool" { value.count(2) + value.count(1) > 0 } else { §f }"#,
        "§l",
    ),
];
/// What a condition or an item may have a hook on between scripts, and how many of `WHOSE` go with that.
const CARRIED_WHENS: [(&str, usize); 14] = [
    ("when: action", 3),
    ("when: action, skill: swing", 3),
    ("when: change, field: life", 2),
    ("when: change, field: speed", 2),
    ("when: change, field: grit", 2),
    ("when: change, field: gear", 2),
    ("when: gained", 1),
    ("when: lost", 1),
    ("when: round", 1),
    ("when: round_end", 1),
    ("when: turn", 2),
    ("when: turn_end", 2),
    ("when: day", 1),
    ("when: scene", 1),
];
const WHOSE: [&str; 3] = ["own", "any", "against"];
/// Where such a hook is written.
const CARRIERS: [&[&str]; 5] = [
    &["conditions", "keen"],
    &["items", "perks"],
    &["items", "perks", "list", "charm"],
    &["items", "perks", "list", "ward"],
    &["items", "gear", "list", "torch"],
];
const TURNS: [&str; 3] =
    ["{ order: luck }", "{ roll: d2, order: luck }", "{ order: life, skip: dazed }"];
const CONDITIONS: [Formula<bool>; 4] = [
    ("bob.life < 3", |facts| whole(facts, "bob.life") < 3),
    ("game.alarm > 1 || ann.dazed", |facts| {
        whole(facts, "game.alarm") > 1 || facts["ann.dazed"] == true
    }),
    ("game.plain < 4", |facts| whole(facts, "game.plain") < 4),
    ("ann.luck != 1", |facts| whole(facts, "ann.luck") != 1),
];
const AIMS: [Formula<i64>; 4] = [
    ("ann.life", |facts| whole(facts, "ann.life")),
    ("ann.life + bob.life + game.alarm", |facts| {
        ["ann.life", "bob.life", "game.alarm"].iter().map(|name| whole(facts, name)).sum()
    }),
    ("if refused { -9 } else { ann.life + bob.life }", |facts| match facts["refused"] == true {
        true => -9,
        false => whole(facts, "ann.life") + whole(facts, "bob.life"),
    }),
    ("if refused { 1 } else { (results.get(\"score\") ?? 0) + bob.life }", |facts| {
        if facts["refused"] == true { 1 } else { whole(facts, "score") + whole(facts, "bob.life") }
    }),
];

fn whole(facts: &Facts, name: &str) -> i64 {
    facts[name].as_i64().unwrap_or(0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// Small enough to play in every way.
    Small,
    Full,
}

/// Who answers the asks.
#[derive(Clone, Copy)]
pub enum Answering {
    Usual,
    /// `--answer` always bets.
    Betting,
    Best {
        aim: Formula<i64>,
        is_least: bool,
    },
}

pub struct Scenario {
    rules: Json,
    script: String,
    pub given: Vec<String>,
    pub steps: Vec<String>,
    pub repeats: u32,
    pub until: Option<Formula<bool>>,
    pub filter: Option<Formula<bool>>,
    pub answering: Answering,
    /// What `--show` names, unless it shows everything.
    pub shown: Option<&'static str>,
}

pub fn writer(size: Size) -> Writer {
    let writer = Writer::new(include_str!("grammar.txt"));
    if size == Size::Full { writer.amended(include_str!("full-size.txt")) } else { writer }
}

/// One of some things, with a chance of one in `rarity`.
fn sometimes<T: Copy>(writer: &mut Writer, rarity: usize, all: &[T]) -> Option<T> {
    all.get(writer.below(rarity * all.len())).copied()
}

/// It sets up only what its statements use, since every throw multiplies the ways to play.
fn action(writer: &mut Writer, name: &str, most: usize, has_items: bool) -> String {
    let (theme, depth) = (
        ["§M ", "§M ", "§R ", "§R ", "§S ", "§T ", "§T ", "§X "][writer.below(8)],
        writer.below(4),
    );
    let theme = if has_items && writer.below(3) > 0 { "§E " } else { theme };
    let statements: String =
        (0..=writer.below(most)).map(|at| if at == 2 { "§M " } else { theme }).collect();
    let body = writer.fill(&statements, depth);
    let uses = |name: &str| body.split(|it: char| !it.is_alphanumeric()).any(|word| word == name);
    let setups = [
        (uses("ann"), r#"let ann = character("ann");"#),
        (uses("bob"), r#"let bob = character("bob");"#),
        (uses("c"), "let c = §a.against(2);"),
        (uses("p") || uses("q"), "let p = pool(§D); let q = p;"),
        (uses("h"), "let h = §h;"),
    ];
    let setup: String = setups.iter().filter(|(is_used, _)| *is_used).map(|it| it.1).collect();
    let setup = writer.fill(&setup, 0);
    format!(
        "fn {name}(me, opts) {{ let out = []; let a = 0; {setup} {body} #{{ out: out, score: a }} }}\n"
    )
}

/// Half are written in the ruleset, and half are added to the script.
fn value_hook(writer: &mut Writer, name: &str, script: &mut String) -> Json {
    let (keys, condition, body) = VALUE_HOOKS[writer.below(VALUE_HOOKS.len())];
    let (condition, body) = (writer.fill(condition, 0), writer.fill(body, 0));
    let mut hook: Json = serde_yaml::from_str(&format!("{{ {keys} }}")).unwrap();
    (hook["if"], hook["order"]) = (condition.into(), (writer.below(3) as i64 - 1).into());
    if writer.below(2) == 0 {
        hook["do"] = format!("let me = actor; {body}").into();
    } else {
        (hook["script"], hook["function"]) = ("act.rhai".into(), name.into());
        *script += &format!("fn {name}(me, event, value) {{ {body} }}\n");
    }
    hook
}

/// Adds a hook to a condition, an item or a kind.
fn add_carried_hook(writer: &mut Writer, rules: &mut Json) {
    let carrier = CARRIERS[writer.below(CARRIERS.len())];
    let (keys, condition, body, whose) = if writer.below(2) == 0 {
        let (keys, condition, body) = VALUE_HOOKS[writer.below(VALUE_HOOKS.len())];
        (keys, condition, body, WHOSE.len())
    } else {
        let (keys, whose) = CARRIED_WHENS[writer.below(CARRIED_WHENS.len())];
        (keys, "true", "§k", whose)
    };
    let (own_condition, own_body) =
        if carrier[0] == "items" { ("§z", "§u") } else { ("true", "") };
    let mut hook: Json = serde_yaml::from_str(&format!("{{ {keys} }}")).unwrap();
    hook["whose"] = WHOSE[writer.below(whose)].into();
    hook["if"] = writer.fill(&format!("{own_condition} && ({condition})"), 0).into();
    hook["do"] = writer.fill(&format!("let me = actor; {own_body} {body}"), 0).into();
    hook["order"] = (writer.below(3) as i64 - 1).into();
    let hooks = &mut carrier.iter().fold(rules, |outer, key| &mut outer[key])["hooks"];
    *hooks = hooks.as_array().into_iter().flatten().cloned().chain([hook]).collect();
}

fn full_decks() -> Json {
    let suits = ["red", "black", "green", "white"];
    let cards = suits.iter().flat_map(|suit| (1..=13).map(move |rank| (suit, rank)));
    let cards: Facts = cards
        .map(|(suit, rank)| {
            (format!("{}{rank}", &suit[..1]), json!({ "suit": suit, "rank": rank }))
        })
        .collect();
    json!({ "plain": { "cards": cards }, "bag": { "cards": { "penny": { "count": 40 }, "ruby": { "count": 11 } } } })
}

impl Scenario {
    pub fn new(writer: &mut Writer, size: Size, number: u64) -> Self {
        writer.start(number);
        let writer = &mut writer.narrowed();
        let has_items = writer.below(2) == 0;
        let mut script = action(writer, "first", 3, has_items);
        script += &action(writer, "second", 2, has_items);
        script += &writer.fill("fn aside(me, opts) { §k #{ score: me.luck } }\n", 0);
        let base = if has_items { "items.yaml" } else { "rules.yaml" };
        let mut rules = json!({ "extends": base, "hooks": {} });
        (0..writer.below(4) * usize::from(has_items))
            .for_each(|_| add_carried_hook(writer, &mut rules));
        for _ in 0..2 {
            let Some((name, trigger, parameters)) = sometimes(writer, 4, &HOOKS) else { continue };
            if rules["hooks"].get(name).is_none() {
                rules["hooks"][name] =
                    format!("<{{ {trigger}, script: act.rhai, function: {name} }}>").into();
                script += &writer.fill(&format!("fn {name}({parameters}) {{ §k }}\n"), 0);
            }
        }
        for name in ["one", "two", "three"].into_iter().take(writer.below(6).saturating_sub(2)) {
            rules["hooks"][name] = value_hook(writer, name, &mut script);
        }
        rules["turns"] = format!("<{}>", TURNS[writer.below(TURNS.len())]).into();
        if size == Size::Full {
            rules["decks"] = full_decks();
        }
        let mut steps = |count: usize| -> Vec<String> {
            let count = count.min(writer.below(count + 2));
            let of_items = if has_items { "§t; ".repeat(writer.below(2)) } else { String::new() };
            let line = writer.fill(&(of_items + "§s; ".repeat(count).as_str()), 0);
            line.split_terminator("; ").map(str::to_owned).collect()
        };
        let (given, mut repeated) =
            (steps((number.is_multiple_of(3)).into()), steps((number % 4 == 1).into()));
        let main = if writer.below(4) == 0 { "crew act first" } else { "ann act first" };
        repeated.insert(repeated.len() * writer.below(2), main.to_owned());
        let until = sometimes(writer, 6, &CONDITIONS);
        let mut scenario = Self {
            rules,
            script,
            given,
            steps: repeated,
            repeats: if until.is_some() || writer.below(8) == 0 { 2 } else { 1 },
            until,
            filter: None,
            answering: Answering::Usual,
            shown: sometimes(writer, 6, &["refused,bob.life", "refused,game.plain,ann.luck"]),
        };
        match writer.below(4) {
            0 => scenario.filter = sometimes(writer, 2, &CONDITIONS),
            _ if scenario.asks().is_empty() => {}
            1 if scenario.asks().contains(&"bet") => scenario.answering = Answering::Betting,
            _ if size == Size::Small => {
                let (aim, is_least) = (AIMS[writer.below(AIMS.len())], writer.below(3) == 0);
                scenario.answering = Answering::Best { aim, is_least };
            }
            _ => {}
        }
        scenario
    }

    /// Those that are anywhere in its scripts.
    pub fn asks(&self) -> Vec<&'static str> {
        ["bet", "way"]
            .into_iter()
            .filter(|ask| self.script.contains(&format!("\"{ask}\"")) || self.yaml().contains(ask))
            .collect()
    }

    pub fn has_items(&self) -> bool {
        self.rules["extends"] == "items.yaml"
    }

    fn yaml(&self) -> String {
        format!("{:#}", self.rules).replace("\"<", "").replace(">\"", "")
    }

    /// `ruleset` is `scenario.yaml`, or a file that extends it.
    pub fn open(&self, ruleset: &str) -> TestGame {
        let folder = Folder::in_memory().with_copy_of("tests/odds/mixed");
        folder.write("act.rhai", &self.script).write("scenario.yaml", self.yaml());
        TestGame::open(folder, ruleset)
    }

    /// With nothing said of who answers.
    pub fn question(&self) -> String {
        let mut line = match &self.given[..] {
            [] => format!("odds {}", self.steps.join("; ")),
            given => format!("odds given {} then {}", given.join("; "), self.steps.join("; ")),
        };
        line.extend(self.until.map(|(code, _)| format!(" until {code}")));
        line.extend((self.repeats > 1).then(|| format!(" max {}", self.repeats)));
        line.extend(self.filter.map(|(code, _)| format!(" --if {code}")));
        line.extend(self.shown.map(|names| format!(" --show {names}")));
        line
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, script, .. } = self;
        write!(
            formatter,
            "{}\nturns {} hooks {} conditions {} items {}\n{script}",
            self.question(),
            rules["turns"],
            rules["hooks"],
            rules["conditions"],
            rules["items"]
        )
    }
}
