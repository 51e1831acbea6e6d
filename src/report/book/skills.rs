//! A skill's part of the book.

use std::collections::HashMap;

use maud::{Markup, PreEscaped, html};

use super::examples;
use crate::problem::Problem;
use crate::report::chart::{draw, sweep_panels};
use crate::report::describe::{cost_text, option_notes, options_of};
use crate::report::words::at_most;
use crate::ruleset::{
    ACTORS, Accepts, MAIN, Named, Ruleset, Section, Skill, SkillOption, TARGET, TARGETS,
};
use crate::spelling::title;
use crate::tools::{Chapter, RankOdds};

/// Narrow enough that its text stays legible on a phone.
const CHART_WIDTH: u32 = 400;
const MOST_CHOICES: usize = 100;

pub(super) fn sections(ruleset: &Ruleset, chapters: &[Chapter]) -> Result<Markup, Problem> {
    let (mut sections, mut first_with) = (Vec::new(), HashMap::new());
    let opening = chapters.iter().find(|it| it.example.is_some()).map(|it| it.skill);
    for chapter in chapters {
        let skill = &without_secrets(ruleset, &ruleset.skills[chapter.skill]);
        let (name, mut options) = (title(&skill.name), options_of(skill));
        options.retain(|(option, _)| is_worth_a_row(option));
        let table = option_table(ruleset, &options);
        let first = first_with.entry(table.0.clone()).or_insert(name.clone());
        sections.push(html! {
            section.skill id={ "skill-" (chapter.skill) } {
                h2 { (name) }
                @if let Some(help) = &skill.help { p { (help) } }
                (actions(ruleset, skill))
                @if *first != name && options.len() > 2 { p { "It has the same options as " (first) "." } }
                @else if !options.is_empty() { (table) }
                @if let Some(example) = chapter.example.as_ref().filter(|_| opening != Some(chapter.skill)) { (examples::example(ruleset, example)) }
                @if let Some(odds) = &chapter.odds { (chart(ruleset, odds)?) }
            }
        });
    }
    Ok(html! { @for section in sections { (section) } })
}

fn actions(ruleset: &Ruleset, skill: &Skill) -> Markup {
    let has_costs = skill.actions.iter().any(|action| !action.costs.is_empty());
    let is_plain = skill.actions.iter().all(|it| &*it.name == MAIN && it.help.is_none());
    html! {
        @if !is_plain {
            table.actions {
                thead { tr { th { "Action" } @if has_costs { th { "Cost" } } td {} } }
                tbody {
                    @for action in skill.actions.iter() {
                        @let cost = cost_text(ruleset, action);
                        tr {
                            td { (title(if &*action.name == MAIN { &skill.name } else { &action.name })) }
                            @if has_costs { td.cost { (if cost.is_empty() { "free" } else { &cost }) } }
                            td { (action.help.as_deref().unwrap_or_default()) }
                        }
                    }
                }
            }
        } @else if has_costs {
            p { "It costs " (cost_text(ruleset, &skill.actions[0])) "." }
        }
    }
}

fn option_table(ruleset: &Ruleset, options: &[(&SkillOption, Option<String>)]) -> Markup {
    html! {
        table.options {
            thead { tr { th { "Option" } th.figure { @if options.iter().any(|(option, _)| has_modifier(option)) { "Modifier" } } td {} } }
            @for (option, takers) in options { tbody { (option_rows(ruleset, option, takers.as_deref())) } }
        }
    }
}

pub(super) fn has_modifier(option: &SkillOption) -> bool {
    match &option.accepts {
        Accepts::Switch { modifier } | Accepts::Number { modifier, .. } => *modifier != 0,
        Accepts::Choice(choices) => choices.iter().any(|modifier| *modifier != 0),
        _ => false,
    }
}

pub(super) fn without_secrets(ruleset: &Ruleset, skill: &Skill) -> Skill {
    let is_open =
        |path: &Option<_>| !path.as_ref().is_some_and(|it| ruleset.secrets.cover_path(it));
    let mut open = Skill { actions: Named::default(), ..skill.clone() };
    for action in skill.actions.iter().filter(|action| is_open(&action.path)) {
        let mut own = action.clone();
        own.options.retain(|name| action.options.get(name).is_some_and(|it| is_open(&it.path)));
        open.actions.insert(&action.name, own);
    }
    open
}

/// Who acts, against whom, and a bare name that a script implies, tell a player nothing.
pub(super) fn is_worth_a_row(option: &SkillOption) -> bool {
    let names_whom = [ACTORS, TARGET, TARGETS].contains(&&*option.name);
    !names_whom && (option.help.is_some() || option.path.is_some())
}

/// An option's modifier first, if it has one; then its choices, its limits and its default.
pub(super) fn notes_on(
    ruleset: &Ruleset,
    option: &SkillOption,
    takers: Option<&str>,
) -> Vec<String> {
    let mut notes = option_notes(option);
    notes.retain(|note| {
        !note.strip_prefix("default ").is_some_and(|it| ruleset.names_secret_item(it))
    });
    match &option.accepts {
        Accepts::Choice(_) if !has_modifier(option) => {
            let names = open_choices(ruleset, option).map(|(name, _)| name);
            notes.insert(0, at_most(MOST_CHOICES, names.map(String::from)).join(", "));
        }
        Accepts::Item(kind) if !ruleset.secrets.cover_path(&Section::Items.entry(&kind.name)) => {
            notes.insert(0, format!("something from your {}", title(&kind.name)));
        }
        _ => {}
    }
    notes.extend(takers.map(|takers| format!("for {takers}")));
    notes
        .iter()
        .filter(|note| !note.is_empty())
        .map(|note| note.replacen("default ", "usually ", 1))
        .collect()
}

/// Each with its modifier. An option may be a choice among all of the skills, or the items of a kind.
pub(super) fn open_choices<'a>(
    ruleset: &'a Ruleset,
    option: &'a SkillOption,
) -> impl Iterator<Item = (&'a str, i64)> {
    let choices = if let Accepts::Choice(choices) = &option.accepts { Some(choices) } else { None };
    let all = choices
        .into_iter()
        .flat_map(|it| it.entries())
        .map(|(name, modifier)| (&**name, *modifier));
    all.filter(|(name, _)| {
        !ruleset.secrets.cover_path(&Section::Skills.entry(name))
            && !ruleset.names_secret_item(name)
    })
}

fn option_rows(ruleset: &Ruleset, option: &SkillOption, takers: Option<&str>) -> Markup {
    let mut notes = notes_on(ruleset, option, takers);
    let modifier = match option.accepts {
        Accepts::Switch { modifier } if modifier != 0 => notes.remove(0),
        Accepts::Number { modifier: 1, .. } => {
            notes.remove(0);
            "any".to_owned()
        }
        _ => String::new(),
    };
    let is_weighted = has_modifier(option);
    let weighted = open_choices(ruleset, option).filter(|_| is_weighted);
    html! {
        tr {
            td.cost { (title(&option.name)) }
            td.figure { (modifier) }
            td { (option.help.as_deref().unwrap_or_default()) " " span.note { @for note in notes { (title(&note)) ". " } } }
        }
        @for (choice, modifier) in weighted {
            tr.choice { td { (choice.replace('_', " ")) } td.figure { (format!("{modifier:+}")) } td {} }
        }
    }
}

fn chart(ruleset: &Ruleset, odds: &RankOdds) -> Result<Markup, Problem> {
    let sides: Vec<_> = odds.base.iter().chain([&odds.study]).collect();
    let mut panels = sweep_panels(&sides)?;
    panels.truncate(1);
    panels.iter_mut().for_each(|panel| panel.across = "rank".to_owned());
    let exact = sides.iter().flat_map(|study| &study.cells).all(|cell| cell.is_exact());
    Ok(html! {
        figure {
            (PreEscaped(draw(None, &panels, CHART_WIDTH)?))
            figcaption { (odds.act.in_words(ruleset)) ", at each rank" @if !exact { " (estimated)" } "." }
        }
    })
}
