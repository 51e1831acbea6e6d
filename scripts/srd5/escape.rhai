fn main(actor, opts) {
    core::must_be_able(actor);
    if !actor.grappled {
        return tear_free(actor, opts);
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

// From a net or a web.
private fn tear_free(actor, opts) {
    let snare = actor.effects.find(|effect| effect.escape_dc > 0);
    if snare == () {
        refuse(`${actor} is not grappled.`);
    }
    let success = rolls::check(actor, "strength check", opts).plus(core::bonus(actor, "strength", 0)).against(snare.escape_dc).success;
    if success {
        inflict::end(snare);
        say(`${actor} tears free.`);
    }
    #{ success: success }
}
