# The dictionary scorer's words, as lemmas. Model-written.
scores:
  2: >-
    amazing awesome beautiful best brilliant delicious delightful excellent exceptional exquisite fabulous fantastic
    faultless first-class flawless gorgeous heavenly ideal immaculate impeccable incredible love luxurious magnificent
    marvellous marvelous outstanding perfect phenomenal pristine sparkling spectacular splendid spotless stunning superb
    terrific unbeatable wonderful
  1: >-
    accommodating adequate affordable ample appreciate attentive attractive bargain big bright central charming cheerful
    clean close comfortable comfy complimentary convenient cosy courteous cozy decent easy efficient elegant enjoy fair
    fast fine free fresh friendly generous good gracious great handy happy helpful huge impressive inexpensive kind
    knowledgeable large like lovely modern neat new nice peaceful pleasant plentiful polite professional prompt quick
    quiet reasonable relaxing reliable roomy safe secure smooth spacious stylish tasty tidy welcoming well worth
  -1: >-
    bad bland broken chaotic cold confusing costly cramped crowded damp dark dated difficult dingy dirty disappoint
    disappointing dislike drab dull dusty expensive far faulty greasy hard inadequate inattentive inconvenient indifferent
    lack lacking leak limited loud lumpy mediocre missing musty noise noisy old outdated overpriced poor pricey problem
    shabby slow small smell smelly stain stained stale stuffy tasteless thin tiny tired uncomfortable unfriendly
    unhelpful unpleasant unprofessional unreliable weak worn wrong
  -2: >-
    abysmal appalling atrocious awful bedbug cockroach dangerous disgraceful disgusting dreadful filthy gross hate horrible
    horrid incompetent inedible mold moldy mould mouldy nasty nightmare outrageous overcharge pathetic ridiculous roach
    rude shocking steal stench stink terrible unacceptable unbearable unsafe useless worst
intensifiers: absolutely completely exceptionally extremely incredibly really so super terribly too totally truly utterly very
negations: barely hardly n't neither never no nor not nothing without
