// Runs for each character as a round begins.
fn main(actor) {
    if actor.drowned {
        return;
    }
    let was_drowning = actor.drowning;
    if actor.unconscious && actor.swimming {
        start_drowning(actor);
    } else if actor.underwater {
        hold_breath(actor);
    }
    if was_drowning {
        drown(actor);
    }
}

fn hold_breath(actor) {
    if actor.out_of_breath {
        start_drowning(actor);
    } else if actor.rounds_under < setting("breath_rounds") * actor.toughness {
        actor.rounds_under += 1;
    } else if core::check(breath_attempt(actor)).success {
        actor.breath_checks += 1;
    } else {
        actor.out_of_breath = true;
        // Clearing the counts that no longer matter keeps the odds quick.
        actor.rounds_under = 0;
        actor.breath_checks = 0;
        say(`${actor} must surface this round, or start to drown.`);
    }
}

fn breath_attempt(actor) {
    say(`${actor} strains to hold their breath.`);
    core::endure(actor)
        .plus(if setting("swim_ranks_hold_breath") { actor.swim } else { 0 }, "swim ranks")
        .plus(-actor.breath_checks, "checks passed")
}

fn start_drowning(actor) {
    if !actor.drowning {
        actor.drowning = true;
        say(`${actor} starts to drown.`);
    }
}

fn drown(actor) {
    say(`${actor} struggles against drowning.`);
    let struggle = core::endure(actor)
        .plus(actor.swim, "swim ranks")
        .plus(setting("first_drowning_penalty") - actor.drowning_checks, "rounds drowning");
    actor.drowning_checks += 1;

    if !core::check(struggle).success {
        actor.toughness -= 1;
    }
    if actor.toughness <= 0 {
        actor.drowned = true;
        for struggling in ["drowning", "drowning_checks", "floundering", "out_of_breath"] {
            actor.unset(struggling);
        }
        say(`${actor} drowns.`);
    }
}
