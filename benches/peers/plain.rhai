fn main(actor, opts) {
    let climb = dice(setting("dice"))
        .plus(actor.athleticism, "athleticism")
        .plus(actor.climb, "ranks")
        .against(setting("target"));
    actor.climbing = climb.success;
    #{ success: climb.success, feet: if climb.success { actor.speed / 2 } else { 0 } }
}
