# Words in the names of files and folders, in lower case and without accents.
periods: "jan|january|januar|janvier|enero|gennaio|januari|janeiro|ene|gen|janv\
  |feb|february|februar|fevrier|febrero|febbraio|februari|fevereiro|fev\
  |mar|march|marz|maerz|mars|marzo|maart|marco|mrz|mrt|apr|april|avril|abril|aprile|avr|abr\
  |may|mai|mayo|maggio|mei|maio|jun|june|juni|juin|junio|giugno|junho\
  |jul|july|juli|juillet|julio|luglio|julho|aug|august|aout|agosto|augustus\
  |sep|sept|september|septembre|septiembre|settembre|setembro|oct|october|okt|oktober|octobre|octubre|ottobre|outubro\
  |nov|november|novembre|noviembre|novembro|dec|december|dez|dezember|decembre|dic|diciembre|dicembre|dezembro\
  |week|month|quarter|year|ytd|spring|summer|autumn|fall|winter|am|pm|utc|copy|part|page"
# These name no hotel.
generic: "review|export|exported|data|dataset|file|sheet|book|table|download|desktop|document|tmp|temp|input|output|inbox\
  |upload|import|archive|backup|raw|clean|cleaned|all|full|whole|more|other|another|rest|extra|latest|last|current|previous\
  |next|new|newer|old|older|first|second|third|earlier|later|early|late|before|after|again|final|draft|version|original\
  |edit|edited|update|updated|correction|corrected|fixed|batch|chunk|dump|daily|weekly|monthly|quarterly|yearly|annual\
  |cumulative|survey|kiosk|tablet|form|response|result|answer|feedback|comment|complaint|rating|score|nps|csat|satisfaction\
  |guest|customer|report|scrape|scraped|scraper|crawler|apify|outscraper|extranet|takeout|business|profile|map|com|feed\
  |email|sms|qr|web|online|paper|csv|tsv|json|xlsx|excel|test|sample|with|without|id|text|and|for|from|to|of|my\
  |bewertung|bewertungen|gastebewertungen|umfrage|avis|commentaire|enquete|resena|comentario|opinione|encuesta\
  |recensioni|beoordelingen|avaliacoe"
# Nor do these, which are several words.
generic_phrases: (post|pre|in|mid)[-_ ]?stay|^tmp\w{8}$
# Right before a name, these are part of it: "Old Mill".
openers: old|new|first|second|spring|summer|autumn|winter
# And so is the sea after these: "Casa del Mar".
before_sea: del|do|al|vista
# A number after one of these tells the hotel.
numbered: hotel|property|location|branch|store|site|restaurant|unit|outlet
sites:
  Booking.com: booking|bookingcom
  Tripadvisor: trip ?advisor
  Google Forms: google forms?
  Google: google|gmaps|gbp|gmb
  Expedia: expedia
  Hotels.com: hotels ?com
  Agoda: agoda
  Airbnb: airbnb
  Hostelworld: hostelworld
  HolidayCheck: holiday ?check
  Trip.com: trip com|ctrip
  Yelp: yelp
  Trustpilot: trustpilot
  OpenTable: open ?table
  TheFork: thefork|the fork com
  Facebook: facebook
  Qualtrics: qualtrics
  SurveyMonkey: survey ?monkey
  Typeform: typeform
  Microsoft Forms: (microsoft|ms) forms
