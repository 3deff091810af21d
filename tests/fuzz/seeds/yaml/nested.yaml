# a comment
list:
  - {a: 1, b: [2, "x: y"]}  # c
  - d: |
      text
    e: 3
map: {f: 4}
