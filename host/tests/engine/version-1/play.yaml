level: level.yaml
steps:
  - { ticks: 51, hold: [right] }
  - expect:
      outcome: null
      vars.coins: 1
      actors.player.x: 120.75
      actors.player.y: 100.0
      hash: "be9118c6a4e92a67"
