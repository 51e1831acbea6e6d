fn main(actor, opts) {
    core::must_be_able(actor);
    let patient = core::opponent(actor, opts);
    core::must_be_alive(patient);
    if !patient.dying {
        refuse(`${patient} is not dying.`);
    }
    let care = rolls::check(actor, "medicine", opts).plus(core::skill_bonus(actor, "medicine"));
    let success = care.against(setting("first_aid_dc")).success;
    if success {
        health::stabilize(patient);
    }
    #{ success: success }
}
