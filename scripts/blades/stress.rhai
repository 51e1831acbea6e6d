// Gives what something costs them in stress, once hooks have adjusted it.
fn cost(who, amount, cause) {
    if amount > 0 { max(0, who.adjust("stress", amount, #{ cause: cause })) } else { amount }
}
