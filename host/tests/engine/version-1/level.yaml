# Cuelight's first release wrote the files beside this one. None of them may change.
title: First
player: { x: 20, y: 100 }
actors:
  - { x: 60, y: 100, sprite: coin, components: [{ type: trigger, action: take }] }
  - { x: 100, y: 100, sprite: crate, physics: dynamic }
  - { x: 300, y: 300, sprite: coin, components: [{ type: trigger, action: take }] }
  - { name: wall, x: 400, y: 100, physics: static }
  - { name: bat, x: 50, y: 20, components: [{ type: patrol, speed: 30, points: [{ x: 200, y: 20 }] }] }
actions:
  take: [{ remove: self }, { add: { coins: 1 } }, { spawn: { prefab: stump, name: stump } }]
prefabs:
  stump: { sprite: tree }
