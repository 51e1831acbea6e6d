fn main(actor, opts) {
    let target = core::opponent(actor, opts);
    let success = wrestle::overpowers(actor, target, opts);
    if success && opts.push {
        say(`${actor} pushes ${target} back ${setting("shove_feet")} feet.`);
        wrestle::moved(target, setting("shove_feet"));
    } else if success && inflict::reaches(target, "prone") {
        target.prone = true;
        say(`${actor} knocks ${target} down.`);
    }
    #{ success: success }
}
