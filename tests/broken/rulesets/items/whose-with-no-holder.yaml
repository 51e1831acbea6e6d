name: Delve
hooks:
  cloak: { when: roll, whose: against, do: value.plus(-2) }
skills: { wait: { do: say("Time passes.") } }
