import type { Trade } from "./trade.ts";

export const home: Trade[] = [
{
names: ["Cleaning","Fresh Start Cleaning"], words: "cleaning, cleaner, clean, maid, housekeeping, janitorial", abroad: `limpieza, ménage, nettoyage, reinigung, pulizie, limpeza, faxina, schoonmaak, 清掃, 掃除,
      保洁, 청소, уборк, клининг, تنظيف, सफाई`,  palette: "lagoon", tagline: "One less thing to do.", does: "offers cleaning", invitation: "Tell us about your space and pick a day.", offers: [["Standard clean",120,"booking","The regular once-over."],["Deep clean",220,"booking","For the corners that get missed."],["Monthly plan",220,"subscription","Two visits a month."]]},
{
names: ["{Subject}","Bright Side Washing"], words: `window cleaning, window cleaner, window washing, pressure washing, power washing, gutter,
      gutter cleaning, pool cleaning, pool service, carpet cleaning`, abroad: "limpiacristales, fensterputzer, 高圧洗浄, мойка окон", subjects: `exterior cleaning, window cleaning, pressure washing, power washing, gutter cleaning,
      pool cleaning, carpet cleaning`, palette: "harbour", tagline: "See the difference a wash makes.", does: "offers {subject}", invitation: "Tell us the size of the job and pick a day.", offers: [["{Subject}",120,"booking","One visit for a typical home."],["Large job",240,"booking","For bigger properties."],["Three-visit pack",330,"service","Three visits across the year."]]},
{
names: ["Plumbing","Clear Flow Plumbing"], words: "plumber, plumbing, drain, water heater, boiler", abroad: `fontanero, plomero, plombier, klempner, idraulico, encanador, loodgieter, 水道, 水管, 배관,
      сантехник, سباك, प्लंबर`,  palette: "harbour", tagline: "Leaks, clogs and everything between.", does: "offers plumbing", invitation: "Describe the problem and book a visit.", offers: [["Service call",95,"booking","A visit to find the problem and quote the fix."],["Drain clearing",150,"service","For a blocked sink, tub or toilet."],["Faucet installation",140,"service","Labor to fit one faucet."]]},
{
names: ["Electrical","Bright Wire Electrical"], words: "electrician, electrical, wiring, ev charger", abroad: `electricista, électricien, elektriker, elettricista, eletricista, 電気工事, 电工, 전기공사,
      электрик, كهربائي, इलेक्ट्रीशियन`,  palette: "navy", tagline: "Lights on, problem solved.", does: "does electrical work", invitation: "Describe the job and book a visit.", offers: [["Service call",95,"booking","A visit to find the fault and quote the fix."],["Light installation",120,"service","Labor to fit one fixture."],["Outlet replacement",85,"service","Swap a worn outlet or switch."]]},
{
names: ["Heating and Cooling","Just Right Air"], words: "hvac, air conditioning, ac repair, furnace, heat pump, heating", abroad: `aire acondicionado, climatisation, chauffagiste, heizung, エアコン, 空调, 에어컨,
      кондиционер, تكييف`,  palette: "harbour", tagline: "Comfortable in every season.", does: "services heating and cooling", invitation: "Tell us about your system and book a visit.", offers: [["Service call",95,"booking","A visit to find the fault and quote the fix."],["Seasonal tune-up",130,"booking","A check and clean before the weather turns."],["Thermostat installation",110,"service","Labor to fit one thermostat."]]},
{
names: ["Handyman","The Odd Job Company"], words: "handyman, handywoman, odd jobs, home repair, furniture assembly, tv mounting", abroad: `manitas, bricolage, hausmeister, handwerker, tuttofare, 便利屋, 家居维修, 집수리,
      мастер на час, صيانة منازل, मिस्त्री`,  palette: "ember", tagline: "Cross it off your list.", does: "takes on household jobs", invitation: "Send us your list and pick a day.", offers: [["Small job",70,"booking","One thing fixed, hung or fitted."],["Furniture assembly",90,"service","One flat-pack piece, put together."],["Half day of jobs",240,"booking","Work through the whole list."]]},
{
names: ["{Subject}","Solid Ground Works"], words: `contractor, builder, remodeling, renovation, roofer, roofing, tiling, flooring, drywall,
      house painter, house painting, paint houses, painter and decorator, interior painting`, abroad: `reformas, rénovation, malerbetrieb, dachdecker, imbianchino, pedreiro, リフォーム, 装修,
      리모델링, ремонт квартир, مقاول, ठेकेदार`, subjects: "building, painting, roofing, tiling, flooring, remodeling, fencing", palette: "clay", tagline: "Your next project starts here.", does: "does {subject} work", invitation: "Tell us about the project and book a visit.", offers: [["Site visit and estimate",50,"booking","We look at the job and quote for it."],["Small repair",180,"service","Labor for a minor job."],["Project deposit",500,"service","Goes toward an agreed quote."]]},
{
names: ["Lawn and Garden","Green Patch Gardening"], words: `lawn, mowing, mow, garden, gardener, gardening, landscaping, landscaper, yard, hedge,
      weeding, weed removal`, abroad: `jardinería, jardinero, jardinier, gärtner, gartenpflege, giardiniere, jardinagem, 造園, 园艺,
      조경, садовник, حدائق, माली`,  palette: "forest", tagline: "Enjoy the garden and skip the work.", does: "looks after lawns and gardens", invitation: "Tell us about your yard and pick a day.", offers: [["Lawn mowing",50,"booking","Mowed, edged and tidied."],["Garden cleanup",150,"booking","Weeds, leaves and overgrowth cleared."],["Monthly garden care",170,"subscription","Regular visits through the month."]]},
{
names: ["Locksmith","Spare Key Locksmith"], words: "locksmith, lockout, rekey, key cutting", abroad: `cerrajero, cerrajería, serrurier, schlüsseldienst, fabbro, chaveiro, 鍵屋, 开锁, 열쇠,
      замков, أقفال, चाबी`,  palette: "navy", tagline: "For every lock and key.", does: "is a locksmith", invitation: "Tell us about the lock and where you are.", offers: [["Lockout help",90,"service","Get back into your own home."],["Lock rekey",60,"service","New keys for the lock you have."],["New lock installation",140,"service","Labor to fit one lock."]]},
{
names: ["{Subject}","Heavy Lifting Company"], words: "mover, moving, removals, junk removal, hauling, man with a van", abroad: `mudanzas, déménagement, umzug, umzüge, traslochi, mudanças, 引越, 搬家, 이삿짐, переезд,
      نقل أثاث, पैकर्स`, subjects: "moving, junk removal, hauling", palette: "ember", tagline: "Leave the lifting to us.", does: "helps with {subject}", invitation: "Tell us what is going where, and when.", offers: [["Small load",150,"booking","A few pieces or a room's worth."],["Single item",70,"booking","One bulky thing, carried for you."],["Large load",450,"booking","For the bigger jobs."]]},
{
names: ["Pest Control","All Clear Pest Control"], words: "pest, exterminator, termite, bed bug", abroad: `plagas, fumigación, dératisation, kammerjäger, dedetização, 害虫, 灭虫, 방역, дезинсек,
      حشرات, कीट`,  palette: "forest", tagline: "Have your home to yourself again.", does: "offers pest control", invitation: "Tell us what you have seen, and where.", offers: [["Pest treatment",150,"booking","One treatment for the problem you describe."],["Home inspection",75,"booking","Find out what is getting in, and how."],["Monthly prevention",45,"subscription","Regular care to keep pests away."]]},
{
names: ["Laundry","Fresh Fold Laundry"], words: "laundry, laundromat, ironing, dry cleaning, wash and fold", abroad: "lavandería, blanchisserie, wäscherei, クリーニング, 洗衣, 세탁, прачечн, مغسلة, धोबी",  palette: "lagoon", tagline: "Take laundry off your list.", does: "is a laundry service", invitation: "Tell us what needs washing and any special care.", offers: [["Wash and fold",25,"service","One bag, washed and folded."],["Ironing bundle",30,"service","Ten pieces, pressed."],["Monthly laundry plan",90,"subscription","A bag every week for a month."]]},
{
names: ["Interiors","A Place for Everything"], words: `interior design, interior designer, home staging, organizer, organiser, decluttering,
      home organizing`, abroad: "interiorismo, innenarchitektur, インテリア, 室内设计, 인테리어, интерьер, ديكور, इंटीरियर",  palette: "clay", tagline: "Feel at home in your home.", does: "helps people make more of their homes", invitation: "Tell us about the room you want to change.", offers: [["Home consultation",90,"booking","Walk through the space and your ideas."],["One-room plan",250,"service","A clear plan for a single room."],["Hands-on half day",280,"booking","Put the plan into practice."]]},
];
