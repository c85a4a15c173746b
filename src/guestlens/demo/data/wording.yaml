# How the invented guests write. {a|b} is a choice. None of this is among the text model's training sentences.
openings:
  business:
    - "{In town|Here|Over} for {a trade fair|client meetings|a training week|a site visit}{| with two colleagues}."
    - "{Work|My firm|The office} put me {here|up here} for {two|three|four} nights{| in spring| in autumn}."
  couple:
    - "{My partner|My wife|My husband} and I {spent|had} {a long weekend|three days|two nights} here{| for our anniversary}."
    - "{We|The two of us} came {by train|by car|on the ferry} for {a concert|a short break|a friend's wedding}."
  family:
    - "{Five|Four|Three} nights with {the twins|our toddler|two teenagers|the grandparents} {at half term|in the holidays}."
    - "We {brought|took} the {children|boys|girls} to see {the aquarium|the castle|their cousins}."
  solo:
    - "{Passing through|Stopped over} {on my own|alone} {on the way north|between trains|before a walking holiday}."
complaints:
  staff.check_in:
    - "We {queued|stood in line|waited} {thirty-five minutes|three quarters of an hour|ages} to check in{| after a long journey| with one clerk on the desk}."
    - "Check-in {dragged on for|took} {an age|most of an hour}{|, and the queue reached the door}."
    - "{Our|My} room {still wasn't|was not} ready at {half past four|five|six}, so we {waited|had to wait} {in the foyer|with our cases}."
    - "{Painfully|Terribly|Really} slow check-in{| on both occasions| on a Friday evening}."
  staff.attitude:
    - "The {night porter|receptionist|woman on the desk} was {curt|rude|dismissive} {when we asked for directions|with my mother|for no reason}."
    - "{Reception|Desk} staff {were offhand|seemed bored and unfriendly|were rude} {all weekend|each time we passed}."
  room.noise:
    - "{Music|Thumping bass|Shouting} from the {club below|bar downstairs|terrace} kept {us|me} awake until {two|three|gone one}."
    - "{We|I} could hear {every door in the corridor|the neighbours talking|the delivery lorries} {all night|from five in the morning}."
    - "{Dreadful|Constant|Far too much} noise {at night|after midnight}{|, even with the windows shut|, earplugs didn't help}."
    - "{Our|The} bedroom was {so|horribly|very} noisy that {we barely slept|I gave up on sleeping}."
  room.bed:
    - "The mattress {dipped in the middle|was lumpy|was like a plank} and {my back suffered|we both woke up stiff}."
    - "{Flat|Hard|Worn-out} pillows and {a sagging|an uncomfortable} bed."
  room.climate:
    - "The air conditioning {only blew warm air|gave up on the first night|wouldn't go below 25}{|, so the room was stifling}."
    - "{It was|The room got} {far too hot|freezing} at night and the thermostat {did nothing|was broken}."
  room.size:
    - "{Our double|The bedroom} was {poky|cramped|very small}{|, with nowhere to open a suitcase}."
  cleanliness.bathroom:
    - "{Black mould|Mildew|Grime} {all along|around} the {shower seal|bath taps|bathroom tiles}{|, which put us off}."
    - "The {bathroom|shower tray|toilet} {had not been cleaned|was dirty|was filthy} {when we got there|on arrival}."
    - "We found {somebody's hair|old hair and soap scum} {in the shower drain|in the bath|on the bathroom floor}."
  cleanliness.pests:
    - "{I|My daughter|We both} woke up {covered in bites|bitten all over} and found bed bugs {in the headboard|under the sheet}."
  food.breakfast:
    - "At breakfast the {eggs were cold|toast was stale|hot dishes had run out} {by half past eight|both mornings}."
  value.fees:
    - "They charge {twenty-eight|thirty-two} a night {on top |}for the car park, which is {greedy|far too much}."
    - "Nobody {warned us about|mentioned} the {steep |}{facilities|service} fee {added to each night|on top of the rate}."
  facilities.wifi:
    - "The wifi {dropped out|cut off} {every few minutes|in the middle of my calls|all evening}."
    - "{Internet|The connection} in the room was {too slow to open an email|hopelessly slow|unusable}{|, so I tethered my phone}."
praise:
  staff.attitude:
    - "{Everyone on the desk|The whole team|The reception crew} {was|seemed} {warm and cheerful|genuinely friendly|kind and welcoming}{| from the first minute}."
    - "{Delightful|Such friendly|Cheerful, polite} staff{| who remembered our names| at every turn}."
  staff.service:
    - "The concierge was {a great help|so helpful} {with tickets|finding us a table|with train times}."
  room.bed:
    - "{Wonderfully|Really|Seriously} comfortable bed{| and plump pillows| with a thick duvet}."
  room.condition:
    - "{Our|The} room {looked|felt} {fresh and stylish|newly decorated|bright and modern}{|, with nice oak furniture}."
  room.noise:
    - "{Our room at the back|The bedroom} was {beautifully|very} quiet {at night|all week}."
  cleanliness.room:
    - "{Every corner|The whole room|Our suite} was {spotless|gleaming|perfectly clean}{| each day}."
  food.breakfast:
    - "{Superb|Generous|Lovely} breakfast{| with local cheeses| with bread baked that morning| and proper coffee}."
    - "Breakfast was {a highlight|delicious}, {especially the pancakes|with lots to choose from}."
  location.convenience:
    - "{Handy|Ideal|Excellent} position, {six minutes on foot|a short stroll} from {the old town|the station|the harbour front}."
  value.price:
    - "{Very fair|Good|Sensible} price for {what you get|this part of town|a weekend}."
returning:
  "yes":
    - "{We'll|I will|We would} {certainly|gladly|happily} {book it again|stay here again|be back}{| next summer| when we are in the area}."
    - "{Looking forward to|Can't wait for} our next stay {here|with them}."
  "no":
    - "{We|I} {won't|will not|wouldn't} {be booking it again|stay here again|be coming back}{|, sadly| after that}."
    - "{On the next trip|Next visit} {we'll|I'll} {book|choose} {a different hotel|somewhere else}."
titles:
  high: ["{Lovely|Splendid|Very happy} {few days|weekend|visit}", "{Just what we hoped for|A real find|Top marks}"]
  middle: ["{Decent|Reasonable|Fair} {stopover|visit}", "{Some ups and downs|Does the job|Mixed feelings}"]
  low: ["{Poor|Frustrating|Miserable} {few days|weekend|visit}", "{Not up to scratch|A let-down|Expected far more}"]
