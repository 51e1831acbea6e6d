fn main(actor, opts) {
    actor.find = draw("loot");
    roll("d6")
}
