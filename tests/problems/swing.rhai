// An attack that may trade 5 to hit for 10 damage.
fn main(actor, opts) {
    let foe = actor.foes[0];
    let power = ask("power", false);
    let bonus = if power { actor.bonus - 5 } else { actor.bonus };
    if dice("d20").plus(bonus).against(foe.armour).success {
        foe.hp = max(0, foe.hp - roll(actor.damage) - if power { 10 } else { 0 });
    }
}
