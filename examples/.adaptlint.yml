require-proof: [nocreds, nomutate, slugmeta, degradation, constraints, precedence, purity]
locked: [nocreds]
min-adapters: 7
