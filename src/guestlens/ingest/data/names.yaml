# What columns are called. A name is first turned into lower-case singular words ("reviews.userCity" into
# "review user city"), so patterns are written that way. {guest} and the like stand for the groups below.
groups:
  guest: reviewer|user|author|guest|consumer|customer|traveller|traveler|member|profile|respondent|client|diner|visitor|commenter|passenger|gast|kunde|autor|auteur
  place: hotel|property|place|business|restaurant|venue|listing|accommodation|store|branch|outlet|offering|item|product|company|establishment|resort|attraction|unterkunft|etablissement|alojamiento
  score: rating|score|star|rate|grade|bubble|mark|satisfaction|csat|bewertung|gesamtbewertung|pontuacao|cijfer|gesamtnote|sterne|note|nota|puntuacion|calificacion|valoracion|punteggio|voto|valutazione|beoordeling|avaliacao
  prose: review|text|body|content|comment|feedback|message|verbatim|opinion|testimonial|kommentar|bewertungstext|commentaire|avis|texte|comentario|texto|commento|recensione|resena|tekst
  when: date|time|datetime|timestamp|day|month|datum|fecha|data
  reply: reply|replies|replied|response|responded|responder|resp|answer|answered|owner|management|manager|antwort|reponse|respuesta|risposta
  scrape: scrape|scraped|scraping|scrapping|scrapped|crawl|crawled|extracted|extraction|exported|export|fetched|collected|retrieved|downloaded|added|seen|imported|ingested|retrieval|collection|download|crawling
  link: url|link|href|image|img|photo|avatar|picture|email|mail|phone
  likelihood: how likely|likelihood|how probable|wahrscheinlich|probabilite|probable|probabilidad|probabilita|probabile|waarschijnlijk|probabilidade|provavel
  tally: count|number|num|nb|histogram|distribution|vote|helpful|useful|funny|cool|length|contribution|index|rank|ranking|page|position
  mean: average|avg|mean|aggregate|aggregated|median
  topic: "value|room|location|cleanliness|clean|service|sleep|desk|staff|food|ambience|ambiance|atmosphere|comfort|facilities|wifi\
    |breakfast|bed|bathroom|noise|pool|spa|parking|amenities|checkin|check|reception|housekeeping|drink|beverage|catering\
    |quality|friendliness|dining|seat|entertainment|money|decor|taste|accuracy|communication|security|safety|lage|sauberkeit|price"

# For each role, whole-name patterns from the surest to the loosest, and words that rule a column out.
roles:
  id:
    names:
      - (.* )?(review|feedback|comment) (id|uuid|guid|key|ref|reference)|id review
      - (response|survey|submission|record|uniq|unique) id|review (no|number)
      - id|uuid|guid|oid|id oid
    never: "{guest}|{place} id|reply|owner"
  rating:
    names:
      - (review |{guest} |{score} )*(overall|general|global)( {score}| experience| stay| {guest})*( \d+| to| out| of)*
      - (review )?{guest}( review)?( {score})+( \d+| to| out| of)*
      - (review |your )?{score}( {score})*( given| review)?( \d+| to| out| of| point)*|(number|no) of star
      - .*\boverall\b.*
      - .*\b(review|{guest}) {score}\b.*
      - .*\b({score}|satisfied|how was|zufrieden|satisfait|satisfecho|soddisfatto|tevreden|satisfeito|bewerten|wie war|evaluez|evalueriez|notez|noteriez|calificaria|calificas|valora|valoraria|valuta|valuterebbe|beoordeelt|avalia|avaliaria)\b.*
    never: "{mean}|{reply}|{when}|{link}|count|histogram|distribution|rank|helpful|category|class|id|max|min|best|worst|scale|sentiment|polarity|confidence|total point|recommend|nps|promoter|sub|subrating|level|trust"
  scale:
    names: ["(.* )?(({score} )?scale|(max|best|maximum) {score}|{score} (max|maximum)|out of)"]
  recommend:
    names:
      - .*\b(recommend|recommendation|recommended|recommending|nps|promoter|ltr|(weiter ?)?(empfehl|empfiehl)\w*|(recommand|recomend|recomiend|raccomand)\w*|consigliare|consiglieresti|consiglierebbe|aanbevelen|aanbeveelt|aanraden|aanraadt)\b.*
      - .*\b{likelihood}\b.*\b(friend|colleague|freund|freunden|ami|amigo|amico|amici|vriend|vrienden)\b.*
    never: "{mean}|^{tally}|{tally}$|group$|category$|class$|why"
  date:
    names:
      - (.* )?(review|reviewed|published|publish|publication|posted|post|submitted|submission|submit|written|feedback|comment)( at| on| {when})+( utc| iso| local)?
      - (.* )?{when}( of)? (review|reviewed|published|publication|posted|submitted|written)|(.* )?(reviewed|published|posted|submitted|written)|bewertungsdatum
      - date|datum|fecha|data
      - (end|completion) {when}
      - (review )?(datetime|date time|timestamp|time|at|when|{when} created|(created|create|creation|recorded|completed|survey|end)( at| on| {when})*)( utc)?
      - .*\b(stay|stayed|visit|visited|travel|experience|dined|trip|checkout|check out|departure)\b.*
      - .*\b({when}|checkin|arrival|updated|modified|edited|ago|relative|publish)\b.*
      - (review )?year
    never: "{scrape}|{reply}|birth|dob|since|joined|opened|opening|expiry|length|duration|number|num"
  edited:
    names: ['.*\b(updated|update|edited|edit|modified|changed)\b.*']
    never: "{reply}|{place}"
  scraped:
    names: ['.*\b{scrape}\b.*']
  title:
    names:
      - (.* )?(review|comment|feedback) (title|headline|heading|header|subject|summary)|title review
      - headline|subject|title|titel|titre|titulo|titolo|uberschrift
      - summary|heading|.* (title|headline)
    never: "{place} (title|summary)|{guest}|{reply}|translated|job|page|room"
  text:
    names:
      - (review|{guest}|comment|feedback)( full| original)? {prose}( text)?|full review|text review
      - (original |full )?(review|text|body|content)( text| original| full)?
      - (original |full )?{prose}( text| original| full)?
      - .*\b(review|{guest}) {prose}
      - .*\b{prose}\b.*
      - (review )?description|snippet|note|remark
    never: "{reply}|{link}|{tally}|{when}|attribution|{place} (comment|message|feedback|text)|id|title|headline|name|language|lang|type|category|origin|source|status|context|summary|positive|negative|liked|disliked|pro|con|internal|staff|by|from"
  liked:
    names: ['.*\b(liked|positive|positif|positiv|positivo|pro|did you like|like most|like best)\b.*|(review )?(text )?(like|good|pos|plus)( {prose}| point)?|{prose} (pos|good|plus)']
    never: "{reply}|{tally}|not|least|sentiment|is"
  disliked:
    names: ['.*\b(disliked|dislike|negative|negatif|negativ|negativo|con|not like|didn t (you )?like|like least|liked least|improve|improvement|do better)\b.*|(review )?(text )?(bad|neg|minus)( {prose}| point)?|{prose} (neg|bad|minus)']
    never: "{reply}|{tally}|sentiment|is"
  hotel:
    names:
      - (.* )?(hotel|property)( info| detail)?( name| title)?|name( of)? (hotel|property)|nom (de l )?hotel|nombre (del )?hotel
      - (.* )?{place}( info| detail| unit)?( name| title| display name)?|(location|site|unit) name
      - (rest|resto|htl|prop|biz|bus|loc|shop|cafe|bar|pub|hostel|motel|inn|camp|campsite|apartment) name
      - (.* )?(airline|airport|lounge|park|app|ship) name|airline
      - (location|site|unit)
      - (.* )?({place}|location)( info)? (id|code|key|slug)|company domain|asin|gmap id
      - (.* )?(which|what|select|choose)( of our| your| the)? ({place}|location)\b.*|where did you stay|{place} (url|link)
    never: "{guest}|{reply}|is|from|by|chain|type|recommend|overall|(rate|rating|score|satisfaction|satisfied) (of|for|with|the|this|our)"
  hotel_code:
    names: ["(.* )?({place}|location)( info)? (id|code)"]
    never: "{guest}|postal|country|type"
  hotel_city:
    names: ['.*\b{place}\b.*\b(city|town)', "city|town|stadt|ort|ville|ciudad|citta|stad|cidade"]
    never: "{guest}"
  hotel_address:
    names: ['.*\b{place}( info)? address', "(full )?address"]
    never: "{guest}|{link}|ip"
  chain:
    names: ["(.* )?(chain|kette|cadena|chaine)( name)?", "(.* )?brand( name)?|hotel group"]
    never: is
  hotel_stars:
    names:
      - (.* )?({place}|official)( info)? (star|class|classification|category)( rating)?|star (class|category|level)|sternekategorie
      - class|star|star rating
  hotel_country:
    names: ['.*\b{place}\b.*\bcountry( code| name)?|address .*country|destination country']
    never: "{guest}"
  guest_country:
    names:
      - .*\b(nationality|nationalitat|nationalite|nacionalidad|country of (origin|residence)|(home|origin) country)\b.*|.*\b{guest}\b.*\bcountry( code| name)?
      - .*\b{guest}\b.*\b(location|hometown|origin|from)( name)?
  guest:
    names:
      - (.* )?{guest} (id|uid|uuid|key)
      - (.* )?{guest}( display| full| screen| nick)?( name)?|(reviewed|written|posted) by|nickname|(your|full) name|what (is|s) your name
    never: "{reply}|type|is|of|number|num"
  trip_type:
    names:
      - (.* )?(trip|travel|{guest}|group|stay|party) (type|purpose|segment)|type( of)? (trip|travel|{guest})|purpose( of)?( trip| stay| visit| travel)?|(traveled|travelled) as|reiseart|trip|what was the (main )?(purpose|reason) (of|for) your (trip|stay|visit)|who did you travel with
      - (review )?tag
  language:
    names: ["(review )?(original language|language original)", "(review |user )?(language|lang)( code)?"]
  source:
    names: ["(review |data )?(source|platform|channel|origin|portal|provider|site|website|ota)( name)?"]
  room_type:
    names: ["(.* )?room (type|category|class|name|info)( name| block)?|type of room|unit type|what (type|kind) of room.*", "room"]
  reply:
    names:
      - (.* )?(owner|management|manager|hotel|property|business|host|company|partner) (reply|response|answer)( text| comment| body| message)?
      - (.* )?(reply|response) (from|by|of) \w+( text)?|(review )?reply( text| comment| content| message)?|(has|is) (reply|replied|response|responded|answered)|replied|responded
      - response

# What marks a column of text as the guest's own words, or as their translation.
versions:
  original: original|orig|untranslated|originale|origineel
  translation: translated|translation|machine|english|en$|ubersetzt|ubersetzung|traduit|traduction|traducido|traduccion

# Names that may be either the guest's or the place's; their content decides.
vague:
  name: name|nom|nombre|nome
  title: title
  abridged: \w+ name
  country: country( code| name)?|land|pays|pais
not_a_place: "{guest}|{reply}|first|last|sur|middle|full|given|family|nick|display|contact|staff|agent|employee|waiter|server|host\
  |room|city|town|country|region|state|file|sheet|survey|form|campaign|collector|category|type|plan|rate|source|site|chain|brand"
# How a survey words things.
question: (q \d+ |\d+ )?(overall |on a scale .*)?(how|what|why|which|who|where|please|tell|describe|share|rate|is there|is it|do you|did|does|would|were|was|are|have|any|anything|if|wie|bitte|veuillez|hoe|wat|por favor)\b.*
# Words in the name of a survey's file, or of one of its columns.
survey: survey|questionnaire|nps|respondent|response id|kiosk|umfrage|befragung|enquete|encuesta|sondaggio|pesquisa|inquerito
response_date: response (date|time|timestamp|datetime)|(responded|answered) (at|on)|date of response
other_outlet: restaurant|spa|bar|gym|pool|breakfast|app|website|employer|work
whole_stay: "overall|in general|as a whole|insgesamt|globale?|general|(your|the|our|this) (recent |last |whole )?(stay|visit|experience|hotel|property|restaurant|trip)( with us| today| at .*)?( \\d.*| on a .*| from .*| out of .*| where .*)?$\
  |(rate|with) us( today)?( \\d.*)?$|^(how satisfied (are|were) you|how did we do)( today)?$|aufenthalt|sejour|estancia|soggiorno|verblijf|estadia"
derived: (nps|recommend.*|promoter|{score}) (group|category|class|type|segment|bucket|word|label|text)$|^total point|^point |^quiz feedback|sentiment|topic hierarchy|parent topic|display order
open_question:
  never: your (first |last |full )?name|e ?mail|phone|address|contact you|room number|reservation number|booking number|other please specify
  liked: "did you (like|enjoy|love|appreciate)|do you (like|enjoy|love)|(like|liked|enjoy|enjoyed|love|loved|appreciate|appreciated)( the)? (most|best)|best (part|thing|bit)\
    |(do|did|went|doing|done) (well|right)|highlight|favourite|favorite|impressed|delighted|what was (good|great)|positive\
    |gefallen|war gut|lo mejor|het beste|het leukst|apprecie|aime|plu|gusto|gustado|piaciuto|bevallen|beviel|gostou"
  disliked: "dislike|disliked|not (like|enjoy|go|work)|didn ?t (you )?(like|enjoy|go|work)|let (you )?down|bother|bothered|annoyed|least|improve|improved|improvement|better|differently|change|worst|wrong\
    |disappoint|disappointed|disappointing|problem|problems|issue|issues|complaint|complaints|missing|lacking|fix|negative|unhappy|dissatisfied\
    |nicht( so| gut)* gefallen|verbessern|besser|gestort|schlecht|nicht( so)* gut|ameliorer|deplu|decu|peor|deluso|tegen|mieux|moins|pas (aime|plu|apprecie)|mejorar|menos|no le|migliorare|meno|non (ti|le|vi)\
    |verbeteren|beter|minst|niet|melhorar|nao gostou"
  both: like (or|and) dislike|liked? (or|and) (didn|did not|disliked)|good (or|and) bad|positive (or|and) negative|well (or|and)
  text: "{prose}|why|reason|tell|describe|share|explain|anything else|suggestion|suggestions|thought|thoughts|remark|warum|anmerkungen|pourquoi|remarque|por que|perche|waarom|opmerkingen"
  closed: which|select|choose|tick|apply|purpose|reason for your (trip|stay|visit)|did you (have|experience|encounter)|was (the|your)
category:
  names: type|category|segment|channel|plan|tier|level|board|purpose|class|view|meal|package|wing|building|department|region|market|recommend|recommended|verified|first (time|stay|visit)|length|hear|book|booked
  personal: "name|surname|{link}|mobile|tel|address|street|zip|postal|postcode|ip|lat|lng|latitude|longitude|id|number|no|card|passport|account\
    |gender|sex|age|birth|dob|religion|ethnic|ethnicity|race|health|medical|disability|accessibility|diet|dietary|allergy|allergies|income|marital\
    |by|who|agent|employee|waiter|waitress|server|host|receptionist|housekeeper|assignee|assigned|contact|recipient|signature|note|comment|employer|occupation"
  unless_known: "{guest}|{score}|{reply}|{place}|staff|city|town|province|state|location|title|company|custom"
  technical: "status$|progress|finished|response type|ending|locale|language|lang|search|categories|category name|closed|advertisement|pending|browser|version|{scrape}|{when}|{tally}|{place} info"
# Columns that are the same for all of a place's reviews.
anchor: (.* )?(address|street|postal code|zip|latitude|lat|domain|categories|category name|{place} id)
place_score: .*\b({place}|total)\b.*
criterion:
  names: .*\b({topic}|{score}|subrating|satisfied|how|q \d+)\b.*
  never: "{mean}|{link}|id|count|histogram|distribution|vote|helpful|rank|ranking|year|month|lat|lng|lon|latitude|longitude\
    |sentiment|polarity|confidence|many|max|min|best|worst|scale|class|level|type|total|trust|{place} (info )?{score}|room no\
    |purpose|reason|gender|hear|^(q \\d+ )?(which|who|where)|^(number|num|nb|no)|(number|num)$|^(star|score|rating)$"
  # Under a name with one of these, and no word for a rating, the answers must follow the overall rating.
  unlikely: "{tally}|{when}|{reply}|^{guest}$|night|age|adult|child|children|kid|people|size|floor|like|dislike|thumb|share|view|week\
    |quarter|hour|code|version|tier|duration|column|unnamed|row|no|stay|visit|label|segment|cluster|review$|word|wave"
  # Words that are dropped from the front or the back of a criterion's name.
  padding: review|detailed|detail|rating|subrating|sub|score|star|criteria|category|aspect|property|dict
# More words, for splitting names that are written without spaces.
words: [part, info, local, guide, start, obj, short, web, search, string, additional, scoring, given, has, do, verified]
