//! Checks a ruleset as written, and builds the one that is played. Each section has a function,
//! which is handed the sections that it depends on.

mod amendments;
mod context;
mod decks;
mod dice;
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

pub(crate) use settings::with_settings;

use self::context::BuildContext;
use super::{
    Layers, Reserved, Ruleset, RulesetSpec, Script, Secrets, Section, Skill, add_bookkeeping,
};
use crate::files::{Edition, FileSnapshot, Stack};
use crate::problem::{Problem, Source};
use crate::yaml::{KeyPath, shape};

/// A ruleset that has been read, and still lacks what only its scripts can tell.
pub(crate) struct Draft(Ruleset);

impl Draft {
    /// Reads a ruleset and its scripts. Whatever is wrong is added to `problems` and left out,
    /// so that later checks can still run; `Err` is for files too broken for that.
    pub fn read(
        stack: &Stack,
        reserved: &Reserved,
        snapshot: &mut FileSnapshot,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let layers = Layers::read(stack, snapshot)?;
        problems.extend(layers.clashes.iter().cloned());
        Ok(Self(build(Arc::new(layers), reserved, snapshot, problems)))
    }

    pub fn so_far(&self) -> &Ruleset {
        &self.0
    }

    pub fn skills_mut(&mut self) -> impl Iterator<Item = &mut Skill> {
        self.0.skills.iter_mut()
    }

    pub fn scripts_mut(&mut self) -> &mut [Script] {
        &mut self.0.scripts
    }

    pub fn finish(self) -> Arc<Ruleset> {
        Arc::new(self.0)
    }
}

fn build(
    layers: Arc<Layers>,
    reserved: &Reserved,
    snapshot: &mut FileSnapshot,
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
        name: _, extends: _, prefer: _, changes: _, ranks: _, settings: _, tests: _, test_files: _,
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
    let scripts: Vec<Script> = loader.scripts.into_values().collect();
    let edition = edition(&layers, &scripts, &table_files);
    let mut ruleset = Ruleset {
        description,
        how_to_roll,
        changes,
        secrets,
        credit,
        examples,
        ranks,
        dice,
        fields,
        shared,
        formulas,
        skills,
        hooks,
        tables,
        outcomes,
        modules,
        turns,
        name: layers.name(),
        settings: settings.common,
        decks: decks.all,
        cards: decks.cards,
        scripts,
        edition,
        script_users: loader.users,
        reserved: reserved.clone(),
        amendments: amendments.into(),
        layers,
        // These need all the rest.
        samples: Default::default(),
        declared_groups: Vec::new(),
        templates: Default::default(),
    };
    samples::add(&mut ruleset, characters, groups, templates, &mut findings);
    amendments::check(&ruleset, &mut findings);
    problems.extend(ruleset.layers.problems(findings));
    ruleset
}

fn edition(layers: &Layers, scripts: &[Script], tables: &[Arc<Source>]) -> Edition {
    let mut hasher = crc32fast::Hasher::new();
    let yaml = layers.all().iter().map(|layer| &layer.document.source);
    let scripts = scripts.iter().flat_map(Script::files).map(|file| &file.source);
    yaml.chain(scripts).chain(tables).for_each(|source| hasher.update(source.text.as_bytes()));
    Edition { reference: layers.stack().reference(), checksum: Some(hasher.finalize()) }
}
