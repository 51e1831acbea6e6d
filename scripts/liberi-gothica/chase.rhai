// The quarry runs once, and then each of those who are after them.
fn main(actor, opts) {
    let quarry = opts.target ?? actor.quarry;
    if quarry == () || quarry in opts.actors {
        refuse("Name who is running away, with `vs`.");
    }
    let is_stuck = quarry.helpless || quarry.grappled || quarry.prone;
    let lead = if is_stuck { 0 } else { quarry.perform("run").feet };

    let gaps = [];
    for chaser in opts.actors {
        let start = if chaser.quarry == quarry { chaser.chase_gap } else { opts.gap };
        let gap = max(0, start + lead - chaser.perform("run").feet);
        follow(chaser, quarry, gap);
        gaps.push(gap);
    }
    let gap = gaps.reduce(|least, gap| min(least, gap), gaps[0]);
    #{ gap: gap, caught: gap == 0, escaped: gap >= setting("chase_lost_feet") }
}

fn stop(actor, opts) {
    if !actor.chasing {
        refuse(`${actor} is not chasing anyone.`);
    }
    end(actor);
}

// Runs when a character becomes helpless, or recovers.
fn give_up(actor, change) {
    if actor.helpless && actor.chasing {
        end(actor);
    }
}

fn follow(chaser, quarry, gap) {
    if gap == 0 {
        say(`${chaser} catches up with ${quarry}.`);
        end(chaser);
    } else if gap >= setting("chase_lost_feet") {
        say(`${chaser} loses ${quarry}.`);
        end(chaser);
    } else {
        chaser.quarry = quarry;
        chaser.chase_gap = gap;
    }
}

fn end(chaser) {
    chaser.unset("quarry");
    chaser.unset("chase_gap");
}
