fn main(actor, opts) {
    core::must_be_able(actor);
    if !actor.grappled {
        refuse(`${actor} is not grappled.`);
    }
    let holder = actor.grappler;
    let bonus = wrestle::resistance(actor);
    let wriggle = rolls::check(actor, rolls::wrestling(actor, bonus), opts).plus(bonus);
    let success = wrestle::beats(wriggle, holder, wrestle::athletics(holder));
    if success {
        actor.unset("grappler");
        say(`${actor} breaks free of ${holder}.`);
    }
    #{ success: success }
}
