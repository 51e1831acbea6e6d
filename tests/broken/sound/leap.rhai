fn main(actor, opts) {
    #{ success: dice("2d6").plus(actor.leap, "ranks").against(8).success }
}
