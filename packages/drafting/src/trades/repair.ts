import type { Trade } from "./trade.ts";

export const repair: Trade[] = [
{
names: ["{Subject} Repair","Second Life Repairs"], words: `phone repair, iphone, screen repair, screen replacement, cracked screen, computer repair,
      laptop, macbook, apple repair, fix phones, fix computers, pc repair, electronics repair`, abroad: `reparación de móviles, reparación de celulares, réparation de téléphones, handyreparatur,
      スマホ修理, 手机维修, 휴대폰 수리, ремонт телефон, تصليح هواتف, मोबाइल रिपेयर`, subjects: "device, iPhone, phone, laptop, computer, Mac, console", palette: "harbour", tagline: "Fix it before you replace it.", does: "offers {subject} repair", invitation: "Tell us the model and what went wrong.", offers: [["Screen replacement",110,"service","Tell us your model when you order."],["Battery replacement",70,"service","For a device that no longer lasts the day."],["Diagnosis",30,"service","Find out what is wrong and what a fix costs."]]},
{
names: ["Bike Repair","The Bike Stand"], words: "bike, bicycle, bike repair, ebike", abroad: `bicicletas, vélo, vélos, fahrrad, fahrradwerkstatt, biciclette, fietsenmaker, 自転車, 自行车,
      자전거, велосипед, دراجات, साइकिल`,  palette: "forest", tagline: "Get back on your bike.", does: "repairs bikes", invitation: "Tell us about your bike and book it in.", offers: [["Tune-up",70,"service","Brakes, gears and tires, checked and adjusted."],["Flat fix",15,"service","Back on two wheels."],["Full overhaul",170,"service","Stripped, cleaned and rebuilt."]]},
{
names: ["Alterations","The Perfect Fit"], words: "tailor, tailoring, alteration, seamstress, hem, hemming, dressmaker, mending", abroad: `sastre, costurera, couturière, retouches, schneiderei, sartoria, costureira, お直し, 裁缝,
      수선, ателье, خياط, दर्जी, सिलाई`,  palette: "plum", tagline: "Clothes that fit you.", does: "offers tailoring and alterations", invitation: "Tell us about the garment and when you need it.", offers: [["Hem",18,"service","Trousers or a skirt, to the right length."],["Zipper replacement",25,"service","A new zipper for an old favorite."],["Suit or dress fitting",70,"booking","Pinned and adjusted to fit."]]},
{
names: ["{Subject} Repair","The Repair Bench"], words: `cobbler, shoe repair, watch repair, watchmaker, clock repair, appliance, furniture repair,
      furniture restoration, upholstery, guitar repair, jewelry repair`, abroad: `zapatero, relojero, cordonnier, schuster, uhrmacher, calzolaio, 靴修理, 修鞋, 구두,
      ремонт обуви, إسكافي, मोची`, subjects: "household, shoe, watch, clock, appliance, furniture, guitar, jewelry", palette: "espresso", tagline: "Worth fixing.", does: "offers {subject} repair", invitation: "Describe the item and what it needs.", offers: [["Standard repair",60,"service","For the most common faults."],["Assessment",25,"service","Find out what it needs and what that costs."],["Major repair",160,"service","For a piece that needs more work."]]},
];
