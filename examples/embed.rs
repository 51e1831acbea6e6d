//! Loads rules, runs a check, and asks for its odds.

use houserule::{Game, Options, Problems, Style, Value};

fn main() -> Result<(), Problems> {
    let options =
        Options { ruleset: Some("liberi-gothica".to_owned()), seed: 7, ..Options::default() };
    let (mut game, _notices) = Game::open(options)?;
    game.run("add pip athleticism=4 climb=1")?;

    let climb = game.run("pip climb rope=plain wet")?;
    print!("{}", climb.text(Style::Plain));
    if let Some(feet) = climb.result("feet").and_then(Value::as_number) {
        println!("Pip moved {feet} feet.");
    }

    let reply = game.run("odds pip climb rope=plain wet")?;
    if let Some(success) = reply.odds().and_then(|odds| odds.field("success")) {
        println!(
            "That climb succeeds {:.1}% of the time.",
            100.0 * success.chance(&Value::Boolean(true))
        );
    }

    // A refusal comes back like an error, and the game is as it was.
    if let Err(problems) = game.run("pip stand") {
        println!("Refused: {problems}");
    }
    Ok(())
}
