# What cells hold. All is compared in lower case.
missing: ["", "n/a", "n.a.", "na", "nan", "nat", "null", "nil", "none", "(null)", "<null>", "<na>", "\\n", "#n/a", "#value!", "#ref!", "#div/0!", "undefined", "unknown", "(blank)", "[]", "{}", "-", "--", "---", "–", "—", ".", "?"]
unrated: ["not rated", "no rating", "unrated", "not applicable", "no answer", "not answered", "did not use", "don't know", "don’t know", "do not know", "not sure", "not used", "didn't use", "did not experience", "no opinion", "prefer not to say", "prefer not to answer", "skipped", "can't say", "n/a - did not use", "keine angabe", "sans avis", "star_rating_unspecified"]
anonymous: [anonymous, anonym, anonyme, anónimo, anonimo, anônimo, anoniem, guest, gast, verified guest, anonymous guest, a tripadvisor member, a google user, a traveler, verified traveler]
site_wording:
  # What sites print where a guest wrote nothing: patterns for a whole cell.
  placeholders:
    - no (negative|positive|comments?|review|title|text)( (text|provided|available|given))?
    - there are no comments available for this review
    - this review is hidden because it doesn.t meet our guidelines
    - this (review|comment) (has been|was) (removed|deleted|hidden)\b[^.]{0,80}
    - (this|the) (guest|user|reviewer|customer|travell?er) [^.]{0,50}(didn.t|did not|chose not to) (leave|write|provide) (a comment|a review|any)[^.]{0,60}
    - (this|the) (guest|user|reviewer|customer|travell?er) (only left|left only) a (rating|score)
    - \(?(rating|score) only\)?
    - to share your opinion of this business.{0,100}
    - x{5,}
    - (the host cancell?ed this reservation|the reservation was cancell?ed) (\d+ days?|the day) before arrival
    - (cette expérience vécue ne comporte|il n.y a) (aucun|pas de) commentaire[^.]{0,60}
    - (ce|cet|cette) (client|cliente|utilisateur) n.a pas (laissé|rédigé) (de commentaire|d.avis)[^.]{0,60}
    - (für|zu) diese[r]? bewertung (sind|gibt es|wurden) keine kommentare[^.]{0,30}
    - (dieser|der) (gast|nutzer) hat keine[n]? (kommentar|rezension)[^.]{0,80}
    - (esta (entrada|reseña) no tiene comentarios|(este|el) (cliente|usuario) no (ha dejado|dejó|escribió) [^.]{0,80})
    - (non (ci )?sono (disponibili )?commenti (disponibili )?per questa recensione|l.(ospite|utente) non ha (lasciato|scritto) [^.]{0,80})
    - (er zijn geen (opmerkingen|reacties) beschikbaar voor deze beoordeling|deze gast heeft geen [^.]{0,20} achtergelaten)
    - (não (há|existem) comentários disponíveis para est[ae] \w+|(este|o) (hóspede|usuário|utilizador) não (deixou|escreveu) [^.]{0,80})
  # What sites add to a cell, with or without a guest's words.
  notices:
    - this is an automated (posting|post|message)
    - (il s.agit d.un|ceci est un) (message|commentaire) automatique
    - dies ist (ein automatischer beitrag|eine automatische nachricht)
    - (esta es una publicación automática|questo è un (post|messaggio) automatico)
    - (this )?review (was )?collected in partnership with [^.\n]{1,80}
    - this review is the subjective opinion of a tripadvisor member and not of tripadvisor(,? llc)?
  translated: translated by google|traduit par google|(übersetzt von google|von google übersetzt)|traducido por google|traducción de google|traduzione di google|tradotto da google|vertaald door google|traduzido pelo google|tradução do google|google ?による翻訳|由 ?google ?(提供)?翻[译譯]|переведено google
  original: original|originale|origineel|avis d.origine|texte original|原文|оригинал
  # Booking.com's words for a score.
  score_titles:
    en: [exceptional, wonderful, superb, fabulous, very good, good, pleasant, fair, passable, okay, disappointing, poor, very poor, bad]
    fr: [exceptionnel, fabuleux, superbe, très bien, bien, agréable, passable, décevant, assez médiocre, médiocre, très médiocre, mauvais]
    de: [außergewöhnlich, aussergewöhnlich, hervorragend, fabelhaft, sehr gut, gut, ansprechend, passabel, enttäuschend, schlecht, sehr schlecht, mangelhaft]
    es: [excepcional, fantástico, fabuloso, muy bien, muy bueno, bien, bueno, agradable, aceptable, pasable, decepcionante, mal, muy mal, malo, muy malo, pésimo]
    it: [eccezionale, eccellente, favoloso, ottimo, buono, carino, piacevole, sufficiente, discreto, deludente, scarso, molto scarso, pessimo]
    nl: [voortreffelijk, uitzonderlijk, fantastisch, geweldig, heerlijk, erg goed, zeer goed, goed, prettig, redelijk, matig, teleurstellend, slecht, erg slecht, zeer slecht]
    pt: [excecional, excepcional, soberbo, fantástico, fabuloso, muito bom, bom, agradável, satisfatório, razoável, dececionante, decepcionante, fraco, muito fraco, mau, ruim, muito ruim, péssimo]
    pl: [wyjątkowy, znakomity, fantastyczny, bardzo dobry, dobry, przyjemny, przeciętny, rozczarowujący, słaby, bardzo słaby]
    ru: [великолепно, превосходно, потрясающе, очень хорошо, хорошо, достаточно хорошо, посредственно, плохо, очень плохо]
reply_openings: dear \w+|thanks? (you )?(so much |very much )?for (your (\w+ )?(review|feedback|comments?)|taking the time|sharing|choosing|staying)
# Answers in words, from the lowest up, without accents. The first ladder with most of a column's answers is its own.
ladders:
  - [one, two, three, four, five]
  - [very dissatisfied, dissatisfied, neutral|neither satisfied nor dissatisfied, satisfied, very satisfied]
  - [very unsatisfied, unsatisfied, neutral, satisfied, very satisfied]
  - [very dissatisfied|extremely dissatisfied, somewhat dissatisfied, neutral|neither satisfied nor dissatisfied, somewhat satisfied, very satisfied|extremely satisfied]
  - [strongly disagree, disagree|somewhat disagree, neutral|neither agree nor disagree, agree|somewhat agree, strongly agree]
  - [very poor|very bad, poor|bad, average|fair|ok, good, excellent]
  - [terrible, poor, average, very good, excellent]
  - [poor, fair|average, good, very good, excellent]
  - [very poor|very bad, poor|bad, average|fair|ok, good, very good]
  - [terrible|awful|very poor|very bad|extremely poor|extremely bad, poor|bad|below average|somewhat bad, average|fair|ok|okay|neutral|acceptable|satisfactory|neither good nor bad, good|above average|somewhat good, excellent|great|outstanding|amazing|extremely good]
  - [very unhappy, unhappy, neutral, happy, very happy]
  - [not at all satisfied|not satisfied at all, slightly satisfied|not so satisfied|not very satisfied, moderately satisfied|somewhat satisfied, very satisfied, extremely satisfied|completely satisfied]
  - [very unlikely|extremely unlikely, unlikely|somewhat unlikely, neutral|neither likely nor unlikely, likely|somewhat likely, very likely|extremely likely]
  - [not at all likely|not likely at all, not so likely|not very likely|slightly likely, somewhat likely|moderately likely, very likely, extremely likely]
  - [definitely not|definitely would not, probably not|probably would not, might or might not|maybe|possibly, probably|probably yes|probably would, definitely|definitely yes|definitely would]
  - [far below expectations|far short of expectations|much worse than expected, below expectations|short of expectations|worse than expected, met expectations|equals expectations|as expected, above expectations|exceeded expectations|exceeds expectations|better than expected, far above expectations|far exceeded expectations|far exceeds expectations|much better than expected]
  - [extremely dissatisfied, moderately dissatisfied, slightly dissatisfied, neither satisfied nor dissatisfied, slightly satisfied, moderately satisfied, extremely satisfied]
  - [very dissatisfied, dissatisfied, somewhat dissatisfied, neutral|neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied]
  - [extremely unlikely, moderately unlikely, slightly unlikely, neither likely nor unlikely, slightly likely, moderately likely, extremely likely]
  - [extremely bad, moderately bad, slightly bad, neither good nor bad, slightly good, moderately good, extremely good]
  - [sehr unzufrieden, unzufrieden|eher unzufrieden, neutral|weder noch|teils teils, zufrieden|eher zufrieden, sehr zufrieden]
  - [sehr schlecht, schlecht, mittel|mittelmaßig|durchschnittlich, gut, sehr gut|ausgezeichnet]
  - [tres insatisfait|pas du tout satisfait, insatisfait|plutot insatisfait|peu satisfait, neutre|ni satisfait ni insatisfait, satisfait|plutot satisfait, tres satisfait]
  - [tres mauvais, mauvais, moyen, bon|bien, excellent|tres bon|tres bien]
  - [muy insatisfecho, insatisfecho, neutral|ni satisfecho ni insatisfecho, satisfecho, muy satisfecho]
  - [muy malo|pesimo, malo, regular|normal, bueno, excelente|muy bueno]
  - [molto insoddisfatto, insoddisfatto, neutrale|neutro, soddisfatto, molto soddisfatto]
  - [zeer ontevreden, ontevreden, neutraal, tevreden, zeer tevreden]
  - [muito insatisfeito, insatisfeito, neutro, satisfeito, muito satisfeito]
# "Not at all clean" to "Extremely clean" is read like "Not at all likely" to "Extremely likely".
merits: clean|comfortable|friendly|helpful|polite|courteous|professional|attentive|responsive|welcoming|quick|quickly|easy|convenient|quiet|safe|affordable|well
# Labels that stand, among numbers, for the ends and the middle of the scale.
scale_ends:
  low: not (at all \w+|\w+ at all|likely)|(very|extremely|highly|completely) (unlikely|dissatisfied|unsatisfied|poor|bad)|unlikely|terrible|awful|worst|poor|strongly disagree|definitely not|(sehr|außerst) unwahrscheinlich|(uberhaupt|gar) nicht \w+|pas du tout \w+|nada \w+|per (niente|nulla) \w+|helemaal niet \w+
  middle: neutral|neither \w+ nor \w+
  high: (very|extremely|highly|completely|most) (likely|satisfied|good)|excellent|outstanding|best|strongly agree|definitely|(sehr|außerst|hochst) (wahrscheinlich|zufrieden|gut)|(tres|extremement|tout a fait) (probable|satisfait)|(muy|extremadamente) (probable|satisfecho)|(molto|estremamente) (probabile|soddisfatto)|(zeer|uiterst) (waarschijnlijk|tevreden)|(muito|extremamente) (provavel|satisfeito)
five_point_sites: [Google, Tripadvisor, Yelp, Trustpilot, Airbnb, OpenTable]
# The first that matches: a couple on a business trip is on business.
trip_types:
  business: business|work|corporate|geschäft|affaires|negocios
  family: famil|children|kids
  couple: couple|partner|spouse|romantic|paar|pareja|coppia
  friends: friend|group|freunde|amis|amigos
  solo: solo|alone|single travel|allein
countries: {uk: GB, england: GB, scotland: GB, wales: GB, northern ireland: GB, great britain: GB, russia: RU, turkey: TR, uae: AE, holland: NL, the netherlands: NL, u.s.: US, u.s.a.: US, korea: KR, usa: US, états-unis: US, vereinigte staaten: US, großbritannien: GB, russie: RU, tchéquie: CZ}
date_languages: [en, de, fr, es, it, nl, pt, pl, sv, da, nb, fi, cs, tr, ru, el, hu, ro, ja, zh, ko]
relative_dates: \b(ago|yesterday|today|just now|last (week|month|year)|vor \w+ \w+|gestern|heute|il y a|hace|ayer|fa$|ieri|geleden|gisteren|há|atrás|ontem|temu|sedan|назад)\b|前$|전$
beside_relative_dates: edited|updated|reviewed|dined|posted|written|about|over|almost|new|on \w+|bearbeitet|modifié|editado|modificato|bewerkt
# What tells a domain: words in the columns' names and categories, and words in the reviews, by language.
domains:
  hotel:
    columns: "hotel|motel|resort|accommodation|sleep|night|room|chambre|nuit|hebergement|zimmer|zimmertyp|nachte|unterkunft\
      |habitacion|noches|alojamiento|albergo|notti|kamer|kamertype|nachten|accommodatie|quarto|noites|alojamento|hospede"
    text:
      en: hotel|motel|resort|hostel|rooms?|stay|stayed|beds?|housekeeping
      fr: h[oô]tel|chambres?|s[eé]jour|lits?|literie|nuits?|salle de bains?
      de: hotels?|\w*zimmer\w*|aufenthalt|betten|bett|unterkunft|übernacht\w+|rezeption
      es: hotel|habitaci[oó]n|habitaciones|estancia|camas?|alojamiento|recepci[oó]n
      it: hotel|albergo|camer[ae]|stanz[ae]|soggiorn\w+|lett[oi]|struttura|reception
      nl: hotel|\w*kamers?|verblijf|bed|bedden|overnacht\w+|receptie
      pt: hotel|pousada|quartos?|estadia|camas?|hospedagem|alojamento|recep?ção
  restaurant:
    columns: "restaurant|cuisine|diner|dined|meal|ambience|ambiance|repas|couverts|speisen|gaststatte|restaurante|comensales\
      |ristorante|pizzeria|trattoria|cucina|gerechten|maaltijd|refeicao"
    text:
      en: restaurant|waiter|waitress|menu|dish|dishes|meal|delicious|tasty|ordered|diner
      fr: restaurant|resto|serveu(r|se)s?|menu|plats?|repas|cuisine|d[eé]licieu\w+|desserts?|command[eé]
      de: restaurants?|lokal|kellner\w*|bedienung|speisen|speisekarte|gerichte?|essen|lecker\w*|bestellt|portionen
      es: restaurante|camarer[oa]s?|meser[oa]s?|men[uú]|platos?|comida|delicios[oa]s?|pedimos|postres?|raciones
      it: ristorante|pizzeria|trattoria|camerier[aei]|men[uù]|piatt[oi]|cibo|cucina|ordinato|mangiato|porzioni
      nl: restaurant|ober|bediening|menu|menukaart|\w*gerecht(en)?|eten|gegeten|lekkere?|besteld|porties
      pt: restaurante|garço[mn]s?|menu|ementa|cardápio|pratos?|comida|delicios[oa]s?|pedimos|sobremesas?
  general:
    columns: airline|airport|lounge|flight|aircraft|app|product
# Of languages in Latin letters, the detector's doubtful guess is believed only for the common ones, and its sure answer
# for the rarer ones too. Any other answer, such as Scots or Swahili, is believed where the words are not English.
languages:
  common: [en, de, es, fr, it, nl, pt]
  rarer: [bs, ca, cs, da, et, fi, hr, hu, id, is, lt, lv, ms, "no", pl, ro, sk, sl, sq, sr, sv, tl, tr, vi]
