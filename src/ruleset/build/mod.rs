//! Checks a ruleset as written, and builds the one that is played. Each section has a function,
//! which is handed the sections that it depends on.

mod amendments;
mod context;
mod decks;
mod dice;
mod draft;
mod essentials;
mod fields;
mod hooks;
mod outcomes;
mod samples;
mod scripts;
mod settings;
mod skills;
mod tables;
mod turns;

use std::sync::Arc;

pub(crate) use draft::Draft;
pub(crate) use settings::with_settings;

use self::context::BuildContext;
use super::{Layers, Reserved, Ruleset, RulesetSpec, Secrets, Section, add_bookkeeping};
use crate::files::{Edition, Snapshot};
use crate::problem::Problem;
use crate::yaml::{KeyPath, shape};

fn build(
    layers: Arc<Layers>,
    reserved: &Reserved,
    snapshot: &mut Snapshot,
    problems: &mut Vec<Problem>,
) -> Ruleset {
    let (formulas, mut findings) = (Vec::new(), Vec::new());
    let (merged, amendments) = layers.merge(&mut findings);
    let mut spec: RulesetSpec = shape(&merged, KeyPath::default(), &mut findings);
    let mut context = BuildContext { layers: &layers, reserved, snapshot, formulas, findings };
    let cx = &mut context;

    let ranks = essentials::check(cx, &spec);
    let settings = settings::build(cx, &spec);
    settings.fill(cx, &mut spec.description, &Section::Description.path());
    settings.fill(cx, &mut spec.how_to_roll, &Section::HowToRoll.path());
    let mut secrets = Secrets::default();
    for &section in Section::ALL {
        spec.visit_annotations(section, &mut |path, (help, is_secret)| {
            settings.fill(cx, help, &path.key("help"));
            if is_secret {
                secrets.add(path);
            }
        });
    }
    let changes = essentials::changes(cx, &settings);

    // Every section is named here, so that a new one cannot go unbuilt.
    #[rustfmt::skip]
    let RulesetSpec {
        name: _, extends: _, changes: _, ranks: _, settings: _, tests: _, test_files: _,
        description, how_to_roll, credit, examples, dice, decks: deck_specs, stats, conditions, shared,
        per_round, turns, options, modules, skills, hooks, tables, outcomes, characters, groups, templates,
    } = spec;
    let dice = dice::build(cx, &dice);
    let decks = decks::build(cx, &deck_specs);
    let types = fields::FieldTypes { dice: &dice, decks: &decks };
    let mut fields = fields::of_characters(cx, types, &stats, &conditions, &per_round, &skills);
    let mut shared = fields::of_game(cx, types, &shared, &deck_specs);
    add_bookkeeping(&mut fields, &mut shared);
    let turns = turns::build(cx, &turns, &fields, &dice);
    let mut loader = scripts::ScriptLoader::default();
    let modules = loader.modules(cx, &modules);
    let builder = skills::SkillBuilder::new(&skills, &fields, &dice);
    let skills = builder.build(cx, &options, settings.by_skill, &mut loader);
    let watchable = hooks::Watchable { fields: &fields, shared: &shared, skills: &skills };
    let hooks = hooks::build(cx, &hooks, watchable, &mut loader);
    let (tables, table_files) = tables::build(cx, &tables, &dice);
    let outcomes = outcomes::build(cx, &outcomes);
    secrets.add_cards_and_rows(&decks.all, &tables);

    let BuildContext { formulas, mut findings, .. } = context;
    #[rustfmt::skip]
    let mut ruleset = Ruleset {
        description, how_to_roll, changes, secrets, credit, examples, ranks, dice, fields, shared,
        formulas, skills, hooks, tables, outcomes, modules, table_files, turns,
        name: layers.top().name(),
        settings: settings.common,
        decks: decks.all,
        cards: decks.cards,
        scripts: loader.scripts.into_values().collect(),
        script_users: loader.users,
        reserved: reserved.clone(),
        amendments: amendments.into(),
        layers,
        // These need all the rest.
        edition: Edition::default(),
        samples: Default::default(),
        declared_groups: Vec::new(),
        templates: Default::default(),
    };
    ruleset.edition = edition(&ruleset);
    samples::add(&mut ruleset, characters, groups, templates, &mut findings);
    amendments::check(&ruleset, &mut findings);
    problems.extend(ruleset.layers.problems(findings));
    ruleset
}

fn edition(ruleset: &Ruleset) -> Edition {
    let mut hasher = crc32fast::Hasher::new();
    let layers = ruleset.layers.all().iter().map(|layer| &layer.document.source);
    let sources = layers.chain(ruleset.script_sources()).chain(&ruleset.table_files);
    sources.for_each(|source| hasher.update(source.text.as_bytes()));
    Edition { reference: ruleset.file().reference(), checksum: Some(hasher.finalize()) }
}
