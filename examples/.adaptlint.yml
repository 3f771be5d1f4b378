locked: [nocreds]
require-proof: [nocreds]
min-adapters: 5
