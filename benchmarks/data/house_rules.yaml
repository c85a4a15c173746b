# Invented complaints about house rules that the hotel tree lacks. Each rule has 30 in English and 18 in other languages.
wristbands:
  en:
    - We had to wear a plastic wristband for the whole stay, which was annoying.
    - Being forced to wear wristbands made us feel like cattle.
    - The compulsory wristband scratched my arm and I couldn't take it off at night.
    - I really dislike having a band strapped to my wrist on a city break.
    - Wristbands, seriously?
    - Security stopped me twice because I wasn't wearing my wristband.
    - The bed was comfy but the mandatory wristbands are tacky.
    - Nobody told us that every guest must wear a bracelet at all times.
    - I had to go to a business meeting with a neon hotel wristband on.
    - The wristband policy is ridiculous.
    - My daughter got a rash from the wristband they make you keep on.
    - Not a fan of being tagged with a plastic bracelet like at a festival.
    - You can't get into the lift without showing your wristband.
    - Having to wear a wrist band day and night
    - Please get rid of the wristbands, they look cheap.
    - They refused to let me remove the wristband for my sister's wedding.
    - Small room, slow wifi and an ugly wristband that you have to wear everywhere.
    - It felt like a hospital with that ID band on my wrist.
    - The wristbands are uncomfortable, especially in the shower.
    - Why does a four star hotel make adults wear wristbands?
    - We hated the wristbands.
    - Only downside was the bright orange wristband, which ruined all our photos.
    - At check in they clamp a wristband on you and it has to stay on until you leave.
    - The obligatory bracelets mark you out as a tourist all over town.
    - I cut my wristband off and was told off by the guard.
    - Sleeping with a sweaty wristband on is no fun.
    - Didn't like the rule about wearing wristbands.
    - Staff constantly check your wristband, as if you were an intruder.
    - the wristband thing is silly and the kids kept pulling theirs off
    - I would have booked elsewhere had I known about the compulsory wristbands.
  fr:
    - Obligés de porter un bracelet en plastique pendant tout le séjour, très désagréable.
    - Le bracelet obligatoire gratte et on ne peut pas l'enlever pour dormir.
    - Dommage de devoir montrer son bracelet à chaque entrée.
    - Chambre correcte mais les bracelets imposés font vraiment camping.
    - Le port du bracelet jour et nuit
  de:
    - Man muss die ganze Zeit ein Plastikarmband tragen, das nervt.
    - Das Armband darf nicht einmal zum Schlafen abgenommen werden.
    - Die Armbandpflicht fanden wir für ein Stadthotel unmöglich.
    - Ohne Bändchen am Handgelenk kommt man nicht ins Hotel, sehr lästig.
  es:
    - Te obligan a llevar una pulsera de plástico toda la estancia.
    - La pulsera obligatoria es incómoda y no te la puedes quitar.
    - No me gustó tener que enseñar la pulsera a todas horas.
  it:
    - Obbligo di indossare un braccialetto di plastica per tutto il soggiorno, fastidioso.
    - Il braccialetto non si può togliere nemmeno di notte.
    - Assurdo dover girare con il braccialetto come in un villaggio.
  nl:
    - Je moet het hele verblijf een polsbandje dragen, erg irritant.
    - Het verplichte polsbandje knelde en mocht niet af.
    - Jammer dat je steeds je bandje moet laten zien.
curfew:
  en:
    - There is an 11pm curfew, which ruined our evenings.
    - The front door is locked at midnight and you can't get back in after that.
    - We had to leave the concert early because of the hotel's curfew.
    - A curfew for adults is absurd.
    - Nobody mentioned the curfew when we booked.
    - Nice breakfast, but having to be back by eleven at night is a real pain.
    - We missed the curfew by ten minutes and were left standing in the street.
    - The curfew
    - Felt like boarding school, with a strict curfew every night.
    - Guests must be inside by 11 pm or they are locked out.
    - I didn't like the midnight curfew at all.
    - You can't enjoy the nightlife because of the early curfew.
    - Got a lecture from the night porter for coming back after curfew.
    - The curfew meant we had to rush our dinner.
    - They lock the doors at 11 and won't let you in late.
    - Drop the curfew, this is not a youth hostel.
    - Noisy street, hard bed and a stupid curfew on top.
    - Our show ended after the curfew so we had to beg to be let in.
    - The only negative is the nightly curfew.
    - It's ridiculous that paying guests have a curfew.
    - We were locked out for returning after midnight.
    - The 11 o'clock curfew is far too early for a big city.
    - Had I known about the curfew I'd have stayed somewhere else.
    - curfew at 23:00 is a joke
    - We kept watching the clock every evening so as not to miss curfew.
    - The hotel imposes a curfew even at weekends.
    - Being told what time to be home at night is insulting.
    - Their curfew rule spoiled my birthday night out.
    - Very inconvenient curfew.
    - I had to pay for a taxi just to make it back before the curfew.
  fr:
    - Le couvre-feu à 23h a gâché nos soirées.
    - Il faut être rentré avant minuit sinon la porte est fermée, c'est pénible.
    - Un couvre-feu dans un hôtel, on se croirait à l'internat.
    - Personne ne nous avait prévenus du couvre-feu.
    - Bon accueil mais couvre-feu beaucoup trop tôt
  de:
    - Die Sperrstunde um 23 Uhr hat uns jeden Abend verdorben.
    - Nach Mitternacht ist die Haustür abgeschlossen und man kommt nicht mehr rein.
    - Eine Ausgangssperre für Erwachsene ist lächerlich.
    - Wegen der Sperrstunde mussten wir das Konzert früher verlassen.
  es:
    - El toque de queda a las once nos arruinó las noches.
    - Hay que volver antes de medianoche o te quedas en la calle.
    - Nadie nos avisó del toque de queda.
  it:
    - Il coprifuoco alle 23 è assurdo.
    - Per colpa del coprifuoco siamo dovuti rientrare prestissimo.
    - Dopo mezzanotte chiudono il portone e non si può più rientrare.
  nl:
    - De avondklok om elf uur is belachelijk.
    - Je moet voor middernacht binnen zijn, anders sta je voor een dichte deur.
    - Door de avondklok konden we niet uitgaan.
shoes:
  en:
    - You have to take your shoes off at the entrance, which is a nuisance.
    - The no shoes rule is annoying.
    - We were made to leave our shoes at the door and walk around in socks.
    - I didn't like having to remove my shoes every time I came in.
    - Shoes are banned inside, so my feet were freezing.
    - Lovely view, but being told to take off our shoes in the lobby was awkward.
    - My elderly father struggled to get his shoes off at the front door each time.
    - Having to go barefoot through the hotel is unhygienic.
    - No outdoor footwear is allowed past reception, very inconvenient.
    - Got shouted at for keeping my shoes on in the corridor.
    - Shoes off policy
    - It is silly that guests can't wear their own shoes indoors.
    - Taking your boots off at the door ten times a day gets old quickly.
    - They insist that you swap your shoes for shared slippers.
    - Nobody warned us that shoes must be removed on entering.
    - I need my orthopaedic shoes and they still made me take them off.
    - Tiny bathroom, weak coffee and you must leave your shoes downstairs.
    - Eating breakfast in socks because shoes aren't allowed felt wrong.
    - The rule about removing shoes is over the top.
    - We hated leaving our shoes in a pile by the entrance.
    - There is always a queue at the door of people made to take their shoes off.
    - why should i have to take my shoes off in a hotel
    - Not being allowed to wear shoes inside was the worst part.
    - The receptionist ran after me to demand that I remove my trainers.
    - Compulsory shoe removal at the door is a hassle with small children.
    - I felt silly meeting clients in the lobby without shoes, but those are the rules.
    - You are forced to take off your shoes even to pop in for a minute.
    - The ban on shoes should be mentioned on the website.
    - Didn't appreciate being ordered to take my shoes off.
    - Only complaint is that shoes have to come off at the door.
  fr:
    - Il faut enlever ses chaussures à l'entrée, c'est pénible.
    - Chaussures interdites dans l'hôtel, on a passé le séjour en chaussettes.
    - Obligation de se déchausser à chaque fois que l'on rentre
    - Je n'ai pas aimé devoir laisser mes chaussures à la porte.
    - Belle chambre mais devoir retirer ses chaussures dans le hall est ridicule.
  de:
    - Man muss am Eingang die Schuhe ausziehen, sehr umständlich.
    - Straßenschuhe sind im ganzen Haus verboten, das nervt.
    - Wir mussten auf Socken zum Frühstück, weil Schuhe nicht erlaubt sind.
    - Das ständige Schuhe ausziehen an der Tür war lästig.
  es:
    - Te obligan a quitarte los zapatos en la entrada.
    - No se puede entrar con zapatos, muy incómodo.
    - Tener que descalzarse cada vez que entras es un fastidio.
  it:
    - Bisogna togliersi le scarpe all'ingresso, molto scomodo.
    - Le scarpe sono vietate in tutto l'albergo, assurdo.
    - Non mi è piaciuto dover lasciare le scarpe alla porta.
  nl:
    - Je moet bij de ingang je schoenen uitdoen, erg onhandig.
    - Schoenen zijn binnen verboden, dus koude voeten.
    - Vervelend dat je steeds je schoenen bij de deur moet laten.
outside food:
  en:
    - No outside food is allowed in the rooms, which is ridiculous.
    - They wouldn't let us bring a takeaway pizza into the hotel.
    - The ban on outside food is just a way to make you use their restaurant.
    - Security confiscated the snacks we had bought at the supermarket.
    - We weren't allowed to bring our own food in, even for the baby.
    - Good location, but not being able to bring in outside food was a pain.
    - Food deliveries are forbidden, so we had to eat our order on the pavement.
    - No outside food or drink policy
    - I was stopped at the door for carrying a sandwich from outside.
    - You can't take any food from outside up to your room.
    - Hated the rule against bringing your own food and drinks.
    - They search your bags for outside food, humiliating.
    - With my allergies, the outside food ban was a serious problem.
    - We were told to throw away our takeaway before coming in.
    - It's mean to forbid guests from bringing food into the hotel.
    - Outside food is prohibited and nobody tells you until you arrive.
    - Slow lifts, thin towels and no outside food permitted.
    - We had to smuggle our own snacks past reception.
    - Not allowed to bring in a birthday cake from the bakery next door.
    - The no outside food rule is unfair on families.
    - They threatened to fine us for eating outside food in the room.
    - cant bring your own food in which is stupid
    - Takeaway food is banned from the building.
    - The doorman made us finish our burgers outside because outside food isn't allowed.
    - I don't see why I can't bring food I bought elsewhere to my own room.
    - Very strict about outside food and drinks.
    - Only negative was that you may not bring in food from outside.
    - Our leftovers from dinner were taken off us at the entrance.
    - Please scrap the rule on outside food.
    - Being banned from bringing our own food made the stay expensive.
  fr:
    - Interdit d'apporter de la nourriture de l'extérieur, c'est abusé.
    - On nous a refusé l'entrée avec nos pizzas à emporter.
    - La nourriture extérieure est interdite dans les chambres, même pour les enfants.
    - Dommage de ne pas pouvoir apporter sa propre nourriture.
    - Nos sandwichs achetés dehors ont été confisqués à l'entrée.
  de:
    - Mitgebrachtes Essen ist im Hotel verboten, unverschämt.
    - Wir durften keine eigenen Lebensmittel mit aufs Zimmer nehmen.
    - Essen von draußen darf man nicht mitbringen, das ist ärgerlich.
    - Das Verbot von mitgebrachten Speisen ist familienunfreundlich.
  es:
    - No dejan entrar comida de fuera, un abuso.
    - Está prohibido subir comida de fuera a la habitación.
    - Nos quitaron la comida que habíamos comprado en el supermercado.
  it:
    - Vietato portare cibo da fuori, assurdo.
    - Non ci hanno fatto entrare con la pizza da asporto.
    - Non si può portare il proprio cibo in camera.
  nl:
    - Eigen eten meenemen is verboden, belachelijk.
    - We mochten geen afhaaleten mee naar de kamer nemen.
    - Jammer dat eten van buiten niet is toegestaan.
towel cards:
  en:
    - The towel card system is a hassle.
    - You need a card to get a pool towel and they charge you if you lose it.
    - We had to queue every morning to swap our towel cards for towels.
    - Towel cards
    - I forgot my towel card in the room and was refused a towel.
    - Great pool, but the towel card scheme is petty.
    - Twenty euros for a lost towel card is outrageous.
    - Having to hand in a card for each towel makes you feel like a thief.
    - Only one towel card per person, so you sit on a wet towel all day.
    - The towel voucher business is annoying.
    - Nobody explained the towel cards at check in.
    - We spent the holiday worrying about losing the towel cards.
    - If you don't get your towel card back by six you are fined.
    - Why not just hand out towels without these silly cards?
    - Checkout took ages because one towel card was missing.
    - Didn't like having to carry towel cards around.
    - Cold eggs, noisy corridor and a pointless towel card system.
    - The attendant lost our towel card and then blamed us.
    - No card, no towel, which is not what I call hospitality.
    - Towel tokens are so outdated.
    - They should get rid of the towel cards.
    - the towel card thing is a pain with kids
    - It is irritating to exchange a plastic card every time you want a beach towel.
    - Towel cards in a five star resort are embarrassing.
    - We were made to sign for our towel cards.
    - The hut where you trade towel cards is always shut when you need it.
    - My only gripe is the card system for towels.
    - I hate the towel card policy.
    - You must return the towel to get your card back, even if you are in a hurry.
    - The towel card rule caused an argument with staff every day.
  fr:
    - Le système de carte pour les serviettes est pénible.
    - Il faut échanger une carte contre chaque serviette de piscine, ridicule.
    - Vingt euros si on perd la carte serviette, c'est abusé.
    - Sans carte serviette on vous refuse une serviette.
    - Les cartes à serviettes
  de:
    - Das System mit den Handtuchkarten ist umständlich.
    - Ohne Handtuchkarte bekommt man kein Handtuch, das nervt.
    - Für eine verlorene Handtuchkarte werden zwanzig Euro verlangt.
    - Jeden Morgen muss man Karten gegen Handtücher tauschen.
  es:
    - El sistema de tarjetas para las toallas es un engorro.
    - Sin la tarjeta de toalla no te dan toalla.
    - Te cobran veinte euros si pierdes la tarjeta de las toallas.
  it:
    - Il sistema delle tessere per gli asciugamani è scomodo.
    - Senza la tessera non ti danno il telo da piscina.
    - Assurdo dover consegnare una tessera per ogni asciugamano.
  nl:
    - Het gedoe met handdoekkaarten is irritant.
    - Zonder handdoekkaart krijg je geen handdoek.
    - Je moet voor elke handdoek een kaartje inleveren, onhandig.
dress code:
  en:
    - The dress code at dinner is far too strict.
    - My husband was turned away from the restaurant for wearing shorts.
    - Men must wear long trousers in the evening, even in this heat.
    - Nobody told us about the dress code, so we had nothing suitable to wear.
    - Tasty food but the dress code is stuffy.
    - Dress code
    - I was sent back to my room to change because I had no collared shirt.
    - Having to dress up for dinner on holiday is a bore.
    - They refused to seat us because of the dress code.
    - No shorts allowed at dinner, which is silly at a family hotel.
    - The jacket requirement in the dining room is outdated.
    - We had to buy trousers just to meet their dress code.
    - I found the dress code snobbish.
    - Even our ten year old was told off for his shorts at dinner.
    - Weak shower, pricey bar and an absurd dress code.
    - A formal dress code has no place in a hotel like this.
    - It was embarrassing to be told that my clothes weren't smart enough for the restaurant.
    - Please relax the dress code.
    - You can't even have a drink in the bar in shorts after six.
    - The evening dress code is a pain.
    - We ate out every night to avoid the dress code.
    - didnt like being made to wear long pants for dinner
    - The waiter lectured me on the dress code in front of everyone.
    - Their dress rules are over the top.
    - Being forced to put on long trousers for a buffet is ridiculous.
    - Only downside is the strict dress code.
    - The dress code only applies to men, which is unfair.
    - I was refused entry to dinner in smart shorts and sandals.
    - Hated the dress code.
    - The dress code should be made clear before you pack.
  fr:
    - Le code vestimentaire au dîner est beaucoup trop strict.
    - Mon mari a été refusé au restaurant parce qu'il était en short.
    - Pantalon obligatoire le soir, pénible par cette chaleur.
    - Personne ne nous avait parlé du code vestimentaire.
    - La tenue correcte exigée au restaurant est exagérée.
  de:
    - Die Kleiderordnung beim Abendessen ist viel zu streng.
    - Männer müssen abends lange Hosen tragen, das nervt.
    - Wegen kurzer Hosen wurden wir im Restaurant abgewiesen.
    - Der Dresscode ist völlig übertrieben.
  es:
    - El código de vestimenta para cenar es demasiado estricto.
    - No dejan entrar al restaurante en pantalón corto.
    - Obligan a llevar pantalón largo en la cena, absurdo.
  it:
    - Il dress code a cena è troppo rigido.
    - Obbligo di pantaloni lunghi la sera, assurdo con quel caldo.
    - Ci hanno mandato via dal ristorante per i pantaloncini.
  nl:
    - De kledingvoorschriften bij het diner zijn veel te streng.
    - Mannen moeten 's avonds een lange broek aan, belachelijk.
    - We werden geweigerd in het restaurant vanwege een korte broek.
visitors:
  en:
    - Visitors are not allowed in the rooms, which is absurd.
    - My sister wasn't allowed to come up to my room for ten minutes.
    - The no visitors policy is far too strict.
    - We couldn't invite friends up to our room.
    - Nice room, but no visitors are permitted past the lobby.
    - No visitors rule
    - Security refused to let my mother visit me upstairs.
    - I had to meet my colleague in the street because visitors are banned.
    - It's insulting to be told that you can't have a visitor.
    - Nobody warned us that visitors are forbidden.
    - They treated my visitor like a criminal and sent him away.
    - You can't bring a friend to your room, even in the daytime.
    - The ban on visitors spoiled our family reunion.
    - Dim lights, lumpy pillows and no visitors allowed.
    - Didn't like the visitor policy.
    - Our grandchildren came to see us and were not let up to the room.
    - I pay for the room so I should be able to have visitors.
    - Visitors have to wait outside, which is embarrassing.
    - The rule against visitors makes it feel like a prison.
    - not allowed any visitors in the room which is a joke
    - Reception phoned to order my visiting friend to leave.
    - Only registered guests may go upstairs, so my brother had to stay in the lobby.
    - Very unfriendly policy on visitors.
    - My only complaint is that visitors can't come to the room.
    - They turned away my visitors at the door.
    - Why can't a guest receive visitors?
    - We wanted to show our parents the suite but visitors are prohibited.
    - They need to rethink the no visitor rule.
    - Not being able to have friends over was disappointing.
    - I would not have booked had I known that no visitors are allowed.
  fr:
    - Les visiteurs sont interdits dans les chambres, c'est absurde.
    - Ma sœur n'a pas eu le droit de monter dans ma chambre.
    - Impossible de recevoir des visiteurs, même en journée.
    - L'interdiction des visites est exagérée.
    - Dommage de ne pas pouvoir inviter des amis dans la chambre.
  de:
    - Besucher sind auf dem Zimmer nicht erlaubt, lächerlich.
    - Meine Mutter durfte mich nicht auf dem Zimmer besuchen.
    - Das Besuchsverbot ist völlig übertrieben.
    - Man darf keinen Besuch empfangen, sehr ärgerlich.
  es:
    - No se permiten visitas en la habitación, absurdo.
    - No dejaron subir a mi hermano a la habitación.
    - La prohibición de visitas es exagerada.
  it:
    - Non sono ammessi visitatori in camera, assurdo.
    - Non hanno fatto salire mia sorella in camera.
    - Il divieto di ricevere visite è esagerato.
  nl:
    - Bezoek op de kamer is niet toegestaan, belachelijk.
    - Mijn vriendin mocht niet even mee naar de kamer.
    - Jammer dat je geen bezoekers mag ontvangen.
passports:
  en:
    - Reception kept our passports for the whole stay, which made me uneasy.
    - I didn't like having to leave my passport at the front desk.
    - They hold your passport until you check out.
    - Handing over our passports as security felt wrong.
    - Friendly staff, but they insist on keeping your passport.
    - Passport retention
    - We couldn't change money because the hotel had our passports.
    - No hotel should confiscate a guest's passport.
    - I was told no room unless I surrendered my passport for the week.
    - Our passports sat in an open drawer behind the desk for five days.
    - The policy of holding passports is unacceptable.
    - I had to argue to get my passport back for a day trip.
    - They keep your ID until departure, which I hated.
    - Old carpets, no kettle and they take your passport off you.
    - Walking round the city without my passport because the hotel keeps it was stressful.
    - Why do they need to keep passports when a copy would do?
    - We nearly left without our passports since they hold on to them.
    - Not happy about leaving passports with reception.
    - they kept my passport all week which is not ok
    - Being made to deposit our passports was a nasty surprise.
    - The only negative is that they retain your passport.
    - They refused to return our passports until the bill was paid.
    - I object to my identity documents being held at reception.
    - You must give up your passport on arrival and don't see it again until you leave.
    - Stop keeping guests' passports.
    - It is worrying that the hotel holds on to everyone's passport.
    - Having our passports taken away felt like being hostages.
    - Nobody said in advance that passports are kept at the desk.
    - The passport rule is outdated and probably illegal.
    - Uncomfortable with them keeping my passport overnight.
  fr:
    - La réception garde les passeports pendant tout le séjour, pas rassurant.
    - Je n'ai pas aimé devoir laisser mon passeport à l'accueil.
    - Ils confisquent votre pièce d'identité jusqu'au départ.
    - Impossible de récupérer nos passeports avant le check-out.
    - Passeport retenu à la réception, inadmissible
  de:
    - Der Reisepass wird bis zur Abreise einbehalten, das geht gar nicht.
    - Wir mussten unsere Pässe an der Rezeption lassen.
    - Dass der Ausweis die ganze Woche einbehalten wird, fand ich unmöglich.
    - Man bekommt seinen Reisepass erst beim Auschecken zurück.
  es:
    - Se quedan con tu pasaporte toda la estancia, inaceptable.
    - No me gustó dejar el pasaporte en recepción.
    - Nos retuvieron los pasaportes hasta la salida.
  it:
    - Trattengono il passaporto per tutto il soggiorno, inaccettabile.
    - Non mi è piaciuto dover lasciare il passaporto alla reception.
    - Ci hanno tenuto i documenti fino alla partenza.
  nl:
    - Ze houden je paspoort het hele verblijf, niet prettig.
    - We moesten onze paspoorten bij de receptie achterlaten.
    - Je krijgt je paspoort pas bij vertrek terug, belachelijk.
shower tokens:
  en:
    - You have to buy tokens to use the shower, which is stingy.
    - The coin operated shower cut out while I was covered in soap.
    - Each shower token only lasts three minutes.
    - Shower tokens
    - Clean room, but needing a token for the shower is ridiculous.
    - We had to go down to reception for more shower tokens.
    - I have never had to put coins in a hotel shower before.
    - Only one shower token per person per day is not enough.
    - The token system for showers is a nuisance.
    - Nobody told us that the showers run on tokens.
    - My token ran out before I had rinsed my hair.
    - Rationing showers with tokens is mean.
    - Bad view, loud bar and you need tokens to shower.
    - Didn't like the metered showers.
    - No token, no shower, and the desk was closed.
    - Feeding coins into a box to have a wash feels like a campsite.
    - They should scrap the shower tokens.
    - the shower token thing is so annoying
    - It is impossible to wash two kids on one shower token.
    - The shower stops unless you keep inserting tokens.
    - Having to ask for a token every time I wanted a shower was humiliating.
    - Only downside was the token operated shower.
    - We kept losing the little tokens for the shower.
    - Showers are limited to a few minutes per coin, hopeless.
    - I hated the shower tokens.
    - A hotel at this price should not have coin showers.
    - The shower meter swallowed my token.
    - You get a measly two tokens a day for showering.
    - Tokens for the shower were an unpleasant surprise.
    - The shower token rule made mornings stressful.
  fr:
    - Il faut des jetons pour prendre une douche, c'est mesquin.
    - Le jeton de douche ne dure que trois minutes.
    - Douche à jetons comme au camping
    - Un seul jeton par jour pour la douche, pas suffisant.
    - Obligés de descendre à l'accueil chercher des jetons pour se doucher.
  de:
    - Zum Duschen braucht man Duschmarken, das ist geizig.
    - Eine Duschmarke reicht nur für drei Minuten.
    - Die Dusche funktioniert nur mit Münzen, unmöglich.
    - Das System mit den Duschmarken nervt.
  es:
    - La ducha funciona con fichas, increíble.
    - Cada ficha de ducha dura solo tres minutos.
    - Hay que pedir fichas en recepción para ducharse, un fastidio.
  it:
    - La doccia va a gettoni, assurdo.
    - Un gettone per la doccia dura solo tre minuti.
    - Scomodo dover chiedere i gettoni per fare la doccia.
  nl:
    - Je hebt muntjes nodig om te douchen, erg krenterig.
    - Een douchemuntje is maar drie minuten geldig.
    - Douchen met muntjes zoals op de camping, jammer.
