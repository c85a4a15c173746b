# Words that give a review its shape, as patterns, in the seven main languages. Case is ignored.

# Headings. What follows one is read as if it stood in that field.
liked:
  - 'pros?|plus(?:es|ses)?|positives?|likes|liked|what (?:i|we) liked|(?:the )?good(?: points| things| stuff)?'
  - '(?:les )?points? (?:positifs?|forts?)|les plus|positifs?|avantages'
  - 'positiv(?:es)?|vorteile|pluspunkte?'
  - 'lo (?:bueno|mejor|positivo)|(?:puntos? |pontos? |aspectos? )?positivos?|ventajas|a favor'
  - '(?:aspetti |lati |punti )?positivi|pregi'
  - 'pluspunt(?:en)?|positief|voordelen'
  - 'prós|vantagens'
disliked:
  - 'cons?|minus(?:es)?|negatives?|dislikes|disliked|(?:the )?(?:not so good|bad)(?: points| things| stuff)?|downsides?|drawbacks?'
  - 'what (?:i|we) (?:disliked|didn.t like)|(?:things |areas )?(?:to improve|for improvement)|problems'
  - '(?:les )?points? (?:n[ée]gatifs?|faibles?)|les moins|n[ée]gatifs?|inconv[ée]nients|[àa] am[ée]liorer'
  - 'negativ(?:es)?|nachteile|minuspunkte?|[ck]ontras?'
  - 'lo (?:malo|peor|negativo)|(?:puntos? |pontos? |aspectos? )?negativos?|desventajas|a mejorar'
  - '(?:aspetti |lati |punti )?negativi|difetti|contro'
  - 'minpunt(?:en)?|negatief|nadelen|verbeterpunt(?:en)?'
  - 'desvantagens'

# The heading of the business's answer, which some exports put after the guest's words.
reply:
  - '(?:response|reply|answer) (?:from|by) (?:the )?(?:owner|management|manager|hotel|property|business|host)'
  - 'r[ée]ponse (?:du propri[ée]taire|de (?:l.[ée]tablissement|l.h[ôo]tel|la direction))'
  - 'antwort (?:vom|des|der) (?:inhabers?|hotels?|unterkunft|managements?)'
  - 'respuesta del? (?:propietario|hotel|alojamiento|la direcci[óo]n)'
  - 'risposta (?:del proprietario|dell.hotel|della (?:struttura|direzione))'
  - 'reactie van (?:de eigenaar|het hotel|de accommodatie)'
  - 'resposta d[ao] (?:propriet[áa]rio|hotel|alojamento|acomoda[çc][ãa]o|ger[êe]ncia)'

# The same, but only at the start of a line and before a courtesy: otherwise these may be the guest's own words.
perhaps_reply:
  - '(?:(?:owner|management|manager|hotel|property|business|host)(?:.s)? )?(?:response|reply)|dear (?:valued )?guests?'
courtesy:
  - 'thanks?|dear|we|sorry'

# The link at the end of a text that a site has cut off.
cut_off:
  - '(?:read |show |see )?(?:more|less)|continue reading|plus|lire la suite|mehr|weiterlesen|m[áa]s|leer m[áa]s|altro|meer|mais'
