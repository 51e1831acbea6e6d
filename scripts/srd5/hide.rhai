// Stealth must beat the best passive Perception among their foes.
fn main(actor, opts) {
    core::must_be_able(actor);
    let sharpest = 0;
    for foe in tactics::foes(actor) {
        sharpest = max(sharpest, foe.passive_perception + setting("passive_advantage") * rolls::edge(foe, "perception"));
    }
    let success = rolls::check(actor, "stealth", opts).plus(core::skill_bonus(actor, "stealth")).against(sharpest + 1).success;
    actor.hiding = success;
    #{ success: success }
}
