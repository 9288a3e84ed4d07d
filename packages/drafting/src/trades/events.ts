import type { Trade } from "./trade.ts";

export const events: Trade[] = [
{
names: ["{Subject}","Full Floor Music"], words: "dj, band, musician, live music, singer, string quartet, mariachi", abroad: "músico, musicien, musiker, 生演奏, 乐队, 밴드, диджей, دي جي, डीजे", subjects: "live music, DJ", palette: "violet", tagline: "The soundtrack to your day.", does: "plays music for events", invitation: "Tell us the date, the place and the songs you love.", offers: [["Party set",400,"booking","Music for your celebration."],["Wedding package",1200,"booking","Music planned around your day."],["Planning call",25,"booking","Talk through the event and the playlist."]]},
{
names: ["Events","The Big Day"], words: `event planner, event planning, wedding planner, wedding planning, party planner,
      plan weddings, balloon, event decor`, abroad: `eventos, bodas, événementiel, hochzeitsplanung, matrimoni, ウェディング, 婚礼策划, 웨딩,
      свадеб, حفلات, शादी`,  palette: "berry", tagline: "Enjoy your own party.", does: "plans events", invitation: "Tell us the date and what you are celebrating.", offers: [["Planning consultation",75,"booking","Turn your ideas into a plan."],["Small celebration",450,"service","Help with an intimate event."],["Large event deposit",500,"service","Goes toward an agreed quote."]]},
{
names: ["Parties","The Party People"], words: `magician, face painting, clown, bounce house, bouncy castle, photo booth, entertainer,
      bartender, mobile bar, party rental`, abroad: "mago, payaso, magicien, zauberer, マジシャン, 魔术, 마술, аниматор, जादूगर",  palette: "violet", tagline: "Give them something to talk about.", does: "entertains at parties", invitation: "Tell us the date, the place and who is coming.", offers: [["Party booking",250,"booking","Tell us the date and the number of guests."],["Extra hour",90,"service","Add time to your booking."],["Large event",600,"booking","For weddings, fairs and company days."]]},
{
names: ["Flowers","The Flower Bucket"], words: "florist, flower, bouquet, floral", abroad: `floristería, flores, fleuriste, fleurs, blumenladen, blumen, fioraio, floricultura, bloemen,
      花屋, 花店, 꽃집, цветоч, цветы, زهور, फूल`,  palette: "berry", tagline: "Flowers for any day.", does: "is a florist", invitation: "Tell us the occasion and your favorite colors.", offers: [["Seasonal bouquet",45,"product","The florist's pick of the season."],["Large arrangement",90,"product","For a table or a big occasion."],["Monthly flowers",80,"subscription","Two bouquets a month."]]},
];
