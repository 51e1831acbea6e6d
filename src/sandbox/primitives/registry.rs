//! The body of each primitive, or a call to it.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, Map};

use super::attempts::{bare, entrants, usual_reason};
use super::cards::{count_in, deal_hand, deal_names};
use super::characters::{perform, register_handles};
use super::decisions::prompt;
use super::items::{give, give_for, has, holder, register_items, take};
use super::properties::register_properties;
use super::rules::{chosen_modifiers, lookup, roll_on, setting};
use super::text::{handful, joined, narrate, plain_text, register_print};
use crate::dice::End;
use crate::problem::Problem;
use crate::ruleset::{MAIN, find_character};
use crate::sandbox::{
    Attempt, Check, Contest, Dependency, Handle, Host, ItemHandle, Modifiers, OpenHand,
    PeriodStart, Pool, RollKind, Run, adjust, divide_down, divide_up, native, roll_again,
    roll_attempts, to_dynamic, to_value,
};
use crate::script::Primitive;
use crate::spelling::title;
use crate::world::{Name, Owner, Value};

pub(crate) fn register_primitives(engine: &mut Engine, host: &Rc<Host>) {
    Primitive::ALL.iter().for_each(|primitive| register(engine, host, *primitive));
    register_properties(engine, host);
    register_handles(engine, host);
    register_items(engine, host);
    register_print(engine, host);
}

/// An arm binds each list of argument types, with a method's receiver first.
fn register(engine: &mut Engine, host: &Rc<Host>, primitive: Primitive) {
    use Primitive as P;
    let name = primitive.name();
    macro_rules! bind {
        ($(|$run:tt $(, $parameter:tt: $kind:ty)*| $body:expr),+ ) => {{
            $(native!(engine, host, name, |$run $(, $parameter: $kind)*| $body);)+
        }};
    }
    // For one that needs no run, and cannot fail.
    macro_rules! plain {
        ($($function:expr),+) => {{ $(engine.register_fn(name, $function);)+ }};
    }
    match primitive {
        P::Roll => bind!(|run, dice: Dynamic| roll_any(run, RollKind::Total, dice)),
        // `roll` takes an attempt as it does notation.
        P::RollAttempt => {}
        P::Faces => bind!(|run, dice: Dynamic| roll_any(run, RollKind::Faces, dice)),
        P::Dice => bind!(|run, dice: Dynamic| bare(run, &dice)),
        P::Plus => {
            plain!(
                |it: Attempt, amount: i64, why: &str| it.with(|own| own.plus(amount, why)),
                |it: Attempt, more: Modifiers| it.with(|own| own.and(more)),
                Modifiers::plus,
                Modifiers::and
            );
            bind!(
                |run, it: Attempt, amount: i64| {
                    Ok(it.with(|own| own.plus(amount, &usual_reason(run).unwrap_or_default())))
                },
                |run, it: Modifiers, amount: i64| Ok(
                    it.plus(amount, &usual_reason(run).unwrap_or_default())
                ),
                |run, it: Attempt, more: Attempt| it.plus_dice(run, more, None),
                |run, it: Attempt, more: Attempt, why: &str| it.plus_dice(run, more, Some(why)),
                |run, it: Attempt, more: &str| it.plus_dice(run, bare(run, &more.into())?, None),
                |run, it: Attempt, more: &str, why: &str| it.plus_dice(
                    run,
                    bare(run, &more.into())?,
                    Some(why)
                ),
                |run, it: Check, amount: i64| it.plus(run, amount, None),
                |run, it: Check, amount: i64, why: &str| it.plus(run, amount, Some(why)),
                |run, it: Contest, amount: i64| it.0.plus(run, amount, None).map(Contest),
                |run, it: Contest, amount: i64, why: &str| it
                    .0
                    .plus(run, amount, Some(why))
                    .map(Contest)
            )
        }
        P::Rerolling => bind!(|run, it: Attempt, faces: Dynamic| it.rerolling(run, &faces)),
        P::Exploding => bind!(|run, it: Attempt| it.exploding(run)),
        P::Using => bind!(|run, it: Attempt, dice: Dynamic| it.using(run, &dice)),
        P::Named => {
            plain!(|it: Attempt, what: &str| Attempt { what: Some(title(what).into()), ..it })
        }
        P::RolledBy => {
            plain!(|it: Attempt, who: Handle| Attempt { who: who.owner.character().cloned(), ..it })
        }
        P::Against | P::Under => bind!(|run, attempt: Attempt, target: i64| {
            roll_attempts(
                run,
                RollKind::Check { target, is_under: primitive == P::Under },
                &mut [attempt],
            )
        }),
        P::Versus => bind!(|run, own: Attempt, other: Attempt| {
            roll_attempts(run, RollKind::Versus, &mut [own, other])
        }),
        P::By => bind!(
            |run, check: Check, margin: i64| check.is_by(run, margin),
            |run, contest: Contest, margin: i64| contest.0.is_by(run, margin)
        ),
        P::Failed | P::Passed => {
            let succeeds = primitive == P::Passed;
            bind!(
                |run, it: Check| it.overrule(run, succeeds, None),
                |run, it: Check, why: &str| it.overrule(run, succeeds, Some(why)),
                |run, it: Contest| it.0.overrule(run, succeeds, None).map(Contest),
                |run, it: Contest, why: &str| it.0.overrule(run, succeeds, Some(why)).map(Contest)
            )
        }
        P::Again => bind!(
            |run, it: Check| roll_again(run, &it, RollKind::Check { target: 0, is_under: false }),
            |run, it: Contest| roll_again(run, &it.0, RollKind::Versus)
        ),
        P::Contest => bind!(|run, attempts: Array| {
            roll_attempts(run, RollKind::GroupContest, &mut entrants(attempts)?)
        }),
        P::Pool => bind!(|run, dice: Dynamic| roll_any(run, RollKind::Pool, dice)),
        P::Count => bind!(|run, pool: Pool, wanted: Dynamic| pool.count(run, &wanted)),
        P::Part => bind!(|_, pool: Pool, label: &str| pool.only(label)),
        P::Highest => bind!(|run, pool: Pool, count: i64| pool.end(run, End::Highest, name, count)),
        P::Lowest => bind!(|run, pool: Pool, count: i64| pool.end(run, End::Lowest, name, count)),
        P::Reroll => bind!(
            |run, pool: Pool, wanted: Dynamic| pool.reroll(run, &wanted, None),
            |run, pool: Pool, wanted: Dynamic, label: &str| pool.reroll(run, &wanted, Some(label))
        ),

        P::Draw => bind!(|run, deck: &str| Ok(deal_names(run, deck, 1)?.remove(0))),
        P::Deal => bind!(|run, deck: &str, count: i64| deal_hand(run, deck, count)),
        P::CountCards => {
            bind!(
                |run, it: Array, wanted: Dynamic| count_in(run, &it, None, &wanted),
                |run, it: Array, of: &str, wanted: Dynamic| count_in(run, &it, Some(of), &wanted)
            );
            if !host.ruleset.decks.is_empty() {
                bind!(
                    |run, it: OpenHand, wanted: Dynamic| it.count(run, None, &wanted),
                    |run, it: OpenHand, of: &str, wanted: Dynamic| it.count(run, Some(of), &wanted)
                )
            }
        }
        P::Shuffle => bind!(|run, deck: &str| run.fields().deck_named(deck)?.shuffle(true)),
        P::ShuffleDiscards => {
            bind!(|run, deck: &str| run.fields().deck_named(deck)?.shuffle(false))
        }

        P::Modifiers => {
            plain!(Modifiers::default);
            bind!(|run, options: Map| chosen_modifiers(run, &options))
        }
        P::Without => plain!(Modifiers::without),

        P::Ask => bind!(
            |run, id: &str, or: Dynamic| prompt(run, id, None).ask(&or),
            |run, id: &str, or: Dynamic, words: &str| prompt(run, id, Some(words)).ask(&or),
            |run, who: Handle, id: &str, or: Dynamic, words: &str| {
                prompt(run, id, Some(words)).to(&who).ask(&or)
            }
        ),
        P::Choose => bind!(
            |run, id: &str, all: Array| prompt(run, id, None).choose(&all),
            |run, id: &str, all: Array, words: &str| prompt(run, id, Some(words)).choose(&all),
            |run, who: Handle, id: &str, all: Array| prompt(run, id, None).to(&who).choose(&all),
            |run, who: Handle, id: &str, all: Array, words: &str| {
                prompt(run, id, Some(words)).to(&who).choose(&all)
            }
        ),

        P::Setting => {
            bind!(|run, name: &str| setting(run, name, None));
            bind!(|run, name: &str, skill: &str| setting(run, name, Some(skill)))
        }
        P::Lookup => bind!(|run, table: &str, key: Dynamic| lookup(run, table, &key)),
        P::RollOn => bind!(
            |run, table: &str| roll_on(run, table, None),
            |run, table: &str, attempt: Attempt| roll_on(run, table, Some(attempt))
        ),
        P::Say => bind!(|run, text: Dynamic| {
            run.calls().forbid_in_formula("say anything")?;
            narrate(run.host, &plain_text(&text)?)
        }),
        P::Refuse => bind!(|run, reason: &str| {
            run.calls().forbid_in_formula("refuse")?;
            Err::<(), _>(Problem::refusal(reason))
        }),

        P::Characters => bind!(|run| {
            run.host.reads.note(|| Dependency::Roster);
            Ok(run.world().names().map(Handle::character).map(Dynamic::from).collect::<Array>())
        }),
        P::Character => bind!(|run, name: &str| {
            run.host.reads.note(|| Dependency::Owner(Owner::Character(Name::new(name))));
            Ok(Handle::character(find_character(name, &run.world())?))
        }),
        P::Group => bind!(|run, name: &str| {
            run.host.reads.note(|| Dependency::Roster);
            run.charge(200 * run.world().size() as u64);
            Ok(to_dynamic(&Value::names(run.ruleset().find_group(&run.world(), name)?)))
        }),
        P::Perform => bind!(
            |run, who: Handle, skill: Dynamic| perform(run, who, &skill, MAIN, Map::new()),
            |run, who: Handle, skill: Dynamic, it: &str| perform(run, who, &skill, it, Map::new()),
            |run, who: Handle, skill: Dynamic, options: Map| perform(
                run, who, &skill, MAIN, options
            ),
            |run, who: Handle, skill: Dynamic, action: &str, options: Map| {
                perform(run, who, &skill, action, options)
            }
        ),
        P::Adjust => bind!(
            |run, who: Handle, word: &str, value: Dynamic| adjust(
                run,
                &who.owner,
                word,
                value,
                Map::new()
            ),
            |run, who: Handle, word: &str, value: Dynamic, details: Map| adjust(
                run, &who.owner, word, value, details
            )
        ),
        P::Penalties => bind!(|run, who: Handle, name: &str| {
            run.fields().penalties(&who.owner, who.field(run, name)?).map(Modifiers)
        }),
        P::Base => bind!(|run, who: Handle, name: &str| {
            Ok(to_dynamic(&run.fields().base(&who.owner, who.field(run, name)?)?))
        }),
        P::SetBase => bind!(|run, who: Handle, name: &str, value: Dynamic| {
            run.fields().set_base(&who.owner, who.field(run, name)?, to_value(&value)?)
        }),
        P::Unset => bind!(|run, who: Handle, name: &str| {
            run.fields().unset(&who.owner, who.field(run, name)?)
        }),
        P::Has => bind!(|run, who: Handle, what: Dynamic| has(run, &who, &what)),
        P::ImmuneTo => bind!(|run, who: Handle, name: &str| {
            run.fields().is_immune(&who.owner, who.field(run, name)?)
        }),
        P::Give => bind!(
            |run, who: Handle, name: &str| give(run, &who, name, &Map::new()),
            |run, who: Handle, name: &str, values: Map| give(run, &who, name, &values),
            |run, who: Handle, item: ItemHandle| {
                ItemHandle::of(run, &run.fields().copy(&item.copy).hand_to(holder(&who)?)?)
            },
            |run, who: Handle, name: &str, count: i64| give_for(run, &who, name, count, None),
            |run, who: Handle, name: &str, count: i64, period: &str| {
                give_for(run, &who, name, count, Some(period))
            }
        ),
        P::Take => bind!(|run, who: Handle, what: Dynamic| take(run, &who, &what)),
        P::Next => {
            bind!(|run, period: &str| next(run, period, None), |run, who: Handle, period: &str| {
                next(run, period, who.owner.character())
            })
        }
        P::Round => bind!(|run| {
            run.host.reads.note_round();
            Ok(run.numbers().pin(run.round()))
        }),
        P::Turn => bind!(|run| {
            Ok(to_dynamic(&run.fields().whose_turn()?.map_or(Value::Nothing, Value::Character)))
        }),
        P::Skill => bind!(|run| Ok(name_or_nothing(run.running_action().map(|it| &it.0.name)))),
        P::Action => bind!(|run| Ok(name_or_nothing(run.running_action().map(|it| &it.1.name)))),

        P::Handful => bind!(|_, sides: Array, each: &str| handful(&sides, each)),
        P::Join => {
            bind!(|_, items: Array, between: &str| joined(items.iter().map(plain_text), between))
        }
        P::DivDown => bind!(|_, left: i64, right: i64| divide_down(left, right)),
        P::DivUp => bind!(|_, left: i64, right: i64| divide_up(left, right)),
    }
}

/// Rolls an attempt, or bare notation, which sets off no hook.
fn roll_any(run: Run<'_>, kind: RollKind, dice: Dynamic) -> Result<Dynamic, Problem> {
    match dice.flatten().try_cast_result::<Attempt>() {
        Ok(attempt) => roll_attempts(run, kind, &mut [attempt]),
        Err(text) => kind.throw(run, &[bare(run, &text)?]),
    }
}

fn next(run: Run<'_>, period: &str, only: Option<&Name>) -> Result<(), Problem> {
    run.fields().start_period(PeriodStart {
        period: run.ruleset().periods.find(period)?,
        only: only.cloned(),
    })
}

fn name_or_nothing(name: Option<&Arc<str>>) -> Dynamic {
    name.map_or(Dynamic::UNIT, |name| (&**name).into())
}

#[cfg(test)]
mod tests {
    use crate::script::{PRIMITIVES, Primitive as P, ScriptType as T};
    use crate::{Files, Game, Options, Value};

    const RULES: &str = r#"{ name: x, stats: { hp: 1 }, conditions: { cold: {} }, settings: { x: 1 },
        decks: { deck: { standard: true } }, tables: { x: { dice: d2, rows: { 1: 1, 2: 2 } } },
        skills: { act: act.rhai, idle: idle.rhai }, characters: { x: { gear: [rope] } }, groups: { band: [x] },
        items: { gear: [rope] }, periods: [day] }"#;

    fn example(kind: T, primitive: P) -> &'static str {
        match (kind, primitive) {
            (T::Text, P::Group) => r#""band""#,
            (T::Text, P::CountCards) => r#""rank""#,
            (T::Text, P::Perform) => r#""main""#,
            (T::Text, P::Handful) => r#""!""#,
            (
                T::Text
                | T::Narration
                | T::Card
                | T::Moment
                | T::OptionName
                | T::SettingName
                | T::TableName,
                _,
            ) => r#""x""#,
            (T::Any | T::Number | T::FieldValue, _) => "1",
            (T::Nothing, _) => "()",
            (T::Boolean, _) => "true",
            (T::List, P::Contest) => r#"[dice("d6")]"#,
            (T::List, _) => "[6]",
            (T::Map, _) => "opts",
            (T::Character, _) => "actor",
            (T::Hand, _) => r#"deal("deck", 2)"#,
            (T::Attempt, _) => r#"dice("d2")"#,
            (T::Check, _) => r#"dice("d6").against(3)"#,
            (T::Contest, _) => r#"dice("d6").versus(dice("d6"))"#,
            (T::GroupContest, _) => r#"contest([dice("d6")])"#,
            (T::Modifiers, _) => "modifiers()",
            (T::Pool, _) => r#"pool("2d6[x]")"#,
            (T::Dice | T::TotalledDice | T::PoolDice, _) => r#""2d6""#,
            (T::DeckName, _) => r#""deck""#,
            (T::CarriableName, _) => r#""rope""#,
            (T::PeriodName, _) => r#""day""#,
            (T::Item, _) => r#"actor.give("rope")"#,
            (T::FieldName, _) => r#""hp""#,
            (T::SkillName, _) => r#""idle""#,
        }
    }

    #[test]
    fn each_primitive_takes_and_gives_what_its_row_says() {
        for row in PRIMITIVES.iter().filter(|row| row.primitive != P::Refuse) {
            let is_for_rounds = row.parameters == [T::CarriableName, T::Number];
            let of = |kind: &T| match kind {
                T::CarriableName if is_for_rounds => r#""cold""#,
                _ => example(*kind, row.primitive),
            };
            let values: Vec<&str> = row.receiver.iter().chain(row.parameters).map(of).collect();
            let properties =
                row.result.properties().iter().map(|name| format!("let a = it.{name};"));
            let (call, uses) =
                (format!("{}({})", row.name(), values.join(", ")), properties.collect::<String>());
            let (files, like) =
                (Files::in_memory(), if row.result == T::Any { "it" } else { of(&row.result) });
            let script = format!(
                "fn main(actor, opts) {{ let it = {call}; {uses} type_of(it) == type_of({like}) }}"
            );
            for (path, text) in [
                ("x.yaml", RULES),
                ("act.rhai", &script),
                ("idle.rhai", "fn main(actor, opts) { #{} }"),
            ] {
                files.write(path, text).unwrap();
            }
            let options =
                Options { ruleset: Some("x.yaml".to_owned()), files, ..Options::default() };
            let reply =
                Game::open(options).and_then(|(mut game, _)| game.run("x act")).expect(&call);
            assert_eq!(reply.result("result"), Some(&Value::Boolean(true)), "{call}");
        }
    }
}
