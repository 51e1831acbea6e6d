//! The rules as one self-contained page for players. Maud escapes all of a ruleset's text.

mod changes;
mod effects;
mod examples;
mod house_rules;
mod items;
mod reference;
mod skills;
mod turns;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::mark::MARK;
use crate::problem::Problem;
use crate::report::words::is_unsafe;
use crate::spelling::title;
use crate::tools::Book;

const STYLE: &str = include_str!("style.css");
/// Nothing on the page may run, or fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(super) fn html(book: &Book) -> Result<String, Problem> {
    let ruleset = &*book.ruleset;
    let skills = skills::sections(ruleset, &book.chapters)?;
    let page = html! {
        (DOCTYPE)
        (PreEscaped(MARK))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (ruleset.name) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (ruleset.name) }
                    @if let Some(description) = &ruleset.description { p { (description) } }
                }
                main {
                    (opening(book))
                    @if let Some(shifts) = &book.shifts { (house_rules::section(ruleset, shifts)) }
                    (turns::section(ruleset))
                    nav aria-label="Chapters" {
                        @for chapter in &book.chapters {
                            a href={ "#skill-" (chapter.skill) } { (title(&ruleset.skills[chapter.skill].name)) } " "
                        }
                        @for (list, kind) in items::open_kinds(ruleset) {
                            a href={ "#" (items::anchor(list)) } { (title(&kind.name)) } " "
                        }
                    }
                    (skills)
                    (items::sections(ruleset))
                    (reference::sections(ruleset))
                }
                @if let Some(credit) = &ruleset.credit { footer { p { (credit) } } }
            }
        }
    };
    Ok(page.into_string().replace(|letter| is_unsafe(letter) && letter != '\n', " ") + "\n")
}

/// The author's words, and the first example that there is.
fn opening(Book { ruleset, chapters, .. }: &Book) -> Markup {
    let example = chapters.iter().find_map(|chapter| chapter.example.as_ref());
    let paragraphs = ruleset.how_to_roll.iter().flat_map(|text| text.lines());
    html! {
        @if ruleset.how_to_roll.is_some() || example.is_some() {
            section {
                h2 { "How to make a check" }
                @for paragraph in paragraphs.filter(|it| !it.is_empty()) { p { (paragraph) } }
                @if let Some(example) = example { (examples::example(ruleset, example)) }
            }
        }
    }
}
