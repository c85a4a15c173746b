# Whole headers in other languages, in lower case and without punctuation, under their English names.
# Booking.com's extranet, in its own order.
booking:
  Review date: bewertungsdatum|datum der bewertung|date (du commentaire|de l avis|de l evaluation)|fecha de(l| la)? (comentario|opinion|resena)|data (della )?recensione|beoordelingsdatum|datum (van )?(de )?beoordeling|data d[ao] (avaliacao|comentario)
  Guest name: name des gaste?s|gaste?name|nom du (client|voyageur)|nombre del? (cliente|huesped)|nome (dell )?ospite|naam (van )?(de )?gast|gastnaam|nome do (hospede|cliente)
  Reservation number: (buchungs|reservierungs|reserverings|boekings)nummer|(numero|n|no) (de |di |da |della )?(reservation|reserva|prenotazione)|booking number
  Review title: bewertungstitel|(titel|uberschrift) der bewertung|titre (du commentaire|de l avis)|titulo d(el|e la|a|o) (comentario|opinion|resena|avaliacao)|titolo (della )?recensione|beoordelingstitel|titel (van )?(de )?beoordeling
  Positive review: positive[rs]? (bewertung|kommentar|feedback)|(commentaire|avis|point)s? positifs?|(comentario|opinion|resena|avaliacao|recensione|commento) positiv[oa]|positieve (beoordeling|opmerking|recensie)|pluspunten|aspetti positivi|(pontos|puntos|aspectos) positivos
  Negative review: negative[rs]? (bewertung|kommentar|feedback)|(commentaire|avis|point)s? negatifs?|(comentario|opinion|resena|avaliacao|recensione|commento) negativ[oa]|negatieve (beoordeling|opmerking|recensie)|minpunten|aspetti negativi|(pontos|puntos|aspectos) negativos
  Review score: (gaste)?bewertungs(ergebnis|punktzahl|note|punkte)|punktzahl|note (des commentaires|du commentaire|de l avis|globale|generale)|(puntuacion|pontuacao|nota) (d(el|e los|e la|a|o|e|os) (comentario|opinion|resena|avaliacao)s?|general|geral|global)|pontuacao|punteggio (della |delle )?(recension[ei]|complessivo|totale)|beoordelingsscore|(beoordelings|totaal|eind)?cijfer
  Staff: (hotel)?personal|mitarbeiter|personnel|personale|personeel|funcionarios|equipe
  Cleanliness: sauberkeit|proprete|limpieza|pulizia|netheid|hygiene|schoon|limpeza
  Location: lage|situation geographique|emplacement|ubicacion|posizione|locatie|ligging|localizacao
  Facilities: ausstattung|equipements|instalaciones( y servicios)?|servizi|faciliteiten|voorzieningen|comodidades|instalacoes
  Comfort: komfort|confort|conforto
  Value for money: preis leistung(s ?verhaltnis)?|rapport qualite prix|relacion calidad precio|rapporto qualita prezzo|prijs kwaliteit(s? ?verhouding)?|relacao (qualidade preco|preco qualidade)|custo beneficio
  Property reply: (ihre|votre|tu|su|la tua|uw|(a )?sua) (antwort|reponse|respuesta|risposta|reactie|resposta)|antwort (der|des) (unterkunft|hotels)|reponse de l (etablissement|hebergement|hotel)|respuesta del (alojamiento|hotel)|risposta (della )?struttura|(reactie|antwoord) (van )?(de )?accommodatie|resposta d[ao] (acomodacao|propriedade|alojamento|hotel)
others:
  Timestamp: zeitstempel|horodateur|marca temporal|informazioni cronologiche|tijdstempel|carimbo de data hora
  Start time: startzeit|heure de debut|hora de inicio|ora di inizio|begintijd
  Completion time: fertigstellungszeit|heure de fin|hora de finalizacion|ora di completamento|tijd van voltooien|hora de conclusao
  Hotel name: name der unterkunft|unterkunftsname|nom de l (etablissement|hebergement)|nombre del (alojamiento|establecimiento)|(nome (della )?)?struttura|naam (van )?(de )?accommodatie|accommodatie|nome d[ao] (acomodacao|propriedade|alojamento|hotel)
  Overall rating: 総合評価|総合|評価|评分|总评分|總評分|評分|평점|별점|оценка|общая оценка|рейтинг|βαθμολογία|ocena( ogólna)?|hodnocení|betyg|karakter|vurdering|puan|értékelés
  Review text: 口コミ|クチコミ|コメント|评论|评论内容|評論|리뷰|отзыв|текст отзыва|комментарий|κριτική|opinia|komentarz|recenze|recension|anmeldelse|yorum
  Room type: zimmer(typ|kategorie|art)|type de chambre|tipo de (habitacion|quarto)|(tipo|tipologia) (di )?camera|kamertype
