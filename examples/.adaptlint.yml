require-proof: [nocreds, nomutate, slugmeta, degradation, constraints, precedence, purity, hostfit]
locked: [nocreds]
min-adapters: 7
