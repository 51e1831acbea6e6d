//! Checks a ruleset as written, and builds the one that is played. Each section has a function,
//! which is handed the sections that it depends on.

mod amendments;
mod context;
mod decks;
mod dice;
mod effects;
mod essentials;
mod fields;
mod hooks;
mod items;
mod outcomes;
mod periods;
mod samples;
mod scripts;
mod settings;
mod skills;
mod tables;
mod turns;

use std::sync::Arc;

pub(crate) use settings::with_settings;

use self::context::BuildContext;
use self::skills::{OptionTypes, SkillBuilder};
use super::{
    HookIndex, Layer, Layers, Named, Reserved, Ruleset, RulesetSpec, Script, Secrets, Section,
    Skill, add_bookkeeping,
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
    spec.read_carried(&mut findings);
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

    let (dice, periods) = (dice::build(cx, &spec.dice), periods::build(cx, &spec.periods));
    let decks = decks::build(cx, &spec.decks);
    let (tables, table_files) = tables::build(cx, &spec.tables, &dice);
    secrets.add_cards_and_rows(&decks.all, &tables);

    let (no_kinds, mut brought) = (Named::default(), Vec::new());
    let types =
        fields::FieldTypes { dice: &dice, decks: &decks, kinds: &no_kinds, periods: &periods };
    let kinds = &items::kinds(cx, types, &mut spec.items, &mut brought);
    items::check_tables(cx, kinds, spec.tables.keys());
    let types = fields::FieldTypes { kinds, ..types };
    let mut fields = fields::of_characters(cx, types, &mut spec, &mut brought);
    let mut effects: Vec<_> = brought.iter().map(|it| it.build(cx, &mut fields)).collect();
    effects::note_exceptions_of_kinds(&mut fields, &effects);
    // Every section is named here, so that a new one cannot go unbuilt.
    #[rustfmt::skip]
    let RulesetSpec {
        name: _, extends: _, prefer: _, changes: _, ranks: _, settings: _, tests: _, test_files: _,
        dice: _, periods: _, tables: _, stats: _, conditions: _, per_round: _,
        description, how_to_roll, credit, examples, decks: deck_specs, items: mut kind_specs, shared,
        turns, options, modules, skills, hooks, outcomes, characters, groups, templates,
    } = spec;
    let mut shared = fields::of_game(cx, types, &shared, &deck_specs);
    add_bookkeeping(&mut fields, &mut shared);
    let (turns, items) = (turns::build(cx, &turns, &fields, &dice), items::index(cx, &fields));

    let mut loader = scripts::ScriptLoader::default();
    let modules = loader.modules(cx, &modules);
    let types = OptionTypes {
        skills: skills::names(&skills),
        dice: &dice,
        kinds,
        tables: &tables,
        secrets: &secrets,
    };
    let written = skills::written(skills, settings.by_skill).chain(items::skills(
        &mut kind_specs,
        &items,
        &fields,
    ));
    let skills = SkillBuilder { fields: &fields, types }.build(
        cx,
        written,
        &options,
        &kind_specs,
        &mut loader,
    );
    let watchable =
        hooks::Watchable { fields: &fields, shared: &shared, skills: &skills, periods: &periods };
    let hooks = hooks::build(cx, &hooks, (&brought, &mut effects), watchable, &mut loader);
    let outcomes = outcomes::build(cx, &outcomes);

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
        hook_index: HookIndex::of(&hooks),
        hooks,
        effects,
        items,
        periods,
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
    let scripts = scripts.iter().flat_map(Script::files).filter(|file| file.inline.is_none());
    let scripts = scripts.map(|file| &file.source);
    yaml.chain(scripts).chain(tables).for_each(|source| hasher.update(source.text.as_bytes()));
    // An item is named by its file.
    for (file, source) in layers.all().iter().flat_map(Layer::item_files) {
        [&file.stem(), &source.text].iter().for_each(|text| hasher.update(text.as_bytes()));
    }
    Edition { reference: layers.stack().reference(), checksum: Some(hasher.finalize()) }
}
