fn main(actor, opts) {
    let found = draw("loot") == "gold";
    if found {
        actor.gold += 1;
    }
    #{ found: found }
}
