fn main(actor, opts) {
    core::must_be_able(actor);
    if !actor.grappled {
        refuse(`${actor} is not grappled.`);
    }
    let holder = actor.grappler;
    let wriggle = core::check_d20(actor, opts).plus(wrestle::resistance(actor));
    let success = wrestle::beats(wriggle, holder, wrestle::athletics(holder));
    if success {
        actor.unset("grappler");
        say(`${actor} breaks free of ${holder}.`);
    }
    #{ success: success }
}
