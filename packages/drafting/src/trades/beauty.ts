import type { Trade } from "./trade.ts";

export const beauty: Trade[] = [
{
names: ["Barbershop","The Barber's Chair"], words: "barber, barbershop, barber shop, beard, fade, shave", abroad: "barbería, barbier, barbiere, barbearia, 理髪, 床屋, 理发, 이발, 바버, барбер, حلاق, नाई",  palette: "charcoal", tagline: "Look sharp.", does: "is a barbershop", invitation: "Book a chair and tell us the look you want.", offers: [["Haircut",30,"booking","Cut and finished the way you like it."],["Beard trim",18,"booking","Shaped and tidied."],["The full works",55,"booking","A cut, a shave and a finish in one visit."]]},
{
names: ["Hair Studio","Good Hair Day"], words: "hair, hair salon, hairdresser, hairstylist, haircut, balayage, braid, braiding, locs", abroad: `peluquería, coiffure, coiffeur, coiffeuse, friseur, friseursalon, parrucchiere, cabeleireiro,
      kapper, 美容室, 美容院, 美发, 미용실, парикмахер, كوافير, सैलून`,  palette: "plum", tagline: "Leave loving your hair.", does: "is a hair salon", invitation: "Book a time and bring your ideas.", offers: [["Hair appointment",60,"booking","Tell us the style you have in mind."],["Wash and style",40,"booking","For a big day or an ordinary one."],["Conditioning treatment",30,"booking","Extra care for tired hair."]]},
{
names: ["Nails","The Nail Table"], words: "nail, nail salon, manicure, pedicure, acrylics", abroad: `salón de uñas, manicura, ongles, manucure, nagelstudio, unghie, unhas, ネイル, 美甲, 네일, маникюр,
      أظافر, नेल`,  palette: "berry", tagline: "Nails worth showing off.", does: "is a nail studio", invitation: "Book a time and bring your inspiration.", offers: [["Manicure",35,"booking","Shape, care and color."],["Pedicure",45,"booking","Care and color for your feet."],["Nail art",20,"booking","Add a design to your appointment."]]},
{
names: ["Beauty","The Glow Room"], words: "beauty, lash, eyelash, brow, eyebrow, makeup, facial, esthetician, waxing, henna", abroad: `belleza, estética, maquillaje, beauté, kosmetikstudio, estetista, beleza, エステ, まつげ,
      美容, 피부관리, красот, تجميل, ब्यूटी, मेहंदी`, subjects: "beauty, lash, brow, makeup, facial, waxing, henna", palette: "plum", tagline: "A little time for yourself.", does: "is a beauty studio", invitation: "Book a time and tell us the look you are after.", offers: [["{Subject} appointment",70,"booking","Tell us what you have in mind."],["Touch-up",40,"booking","A shorter visit between appointments."],["Special occasion package",150,"booking","Get ready for a big day."]]},
{
names: ["Tattoo","Fine Line Studio"], words: "tattoo, tattooist", abroad: "tatuajes, tatouage, tatuaggi, tatuagem, タトゥー, 纹身, 타투, татуиров, وشم, टैटू",  palette: "charcoal", tagline: "Your idea, in ink.", does: "is a tattoo studio", invitation: "Share your idea, size and placement to get started.", offers: [["Small tattoo",100,"booking","Describe your idea and where it goes."],["Design consultation",30,"booking","Talk through a larger piece."],["Half-day session",450,"booking","Time for detailed work."]]},
];
