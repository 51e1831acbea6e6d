fn main(actor, opts) {
    let count = min(opts.feet / setting("fall_feet"), setting("most_fall_dice"));
    let rolled = if count > 0 { dice(`${count}${setting("fall_die")}`).named("Damage").roll() } else { 0 };
    wrestle::moved(actor, opts.feet);
    let damage = vitals::harm(actor, rolled, #{ cause: "fall", type: "bludgeoning" });
    if damage > 0 && inflict::reaches(actor, "prone") {
        actor.prone = true;
    }
    #{ damage: damage }
}
