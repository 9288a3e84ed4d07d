import type { Trade } from "./trade.ts";

export const pets: Trade[] = [
{
names: ["Dog Walking","Happy Trails Dog Walking"], words: "dog walking, dog walker, walk dogs, dog walk, walking dogs", abroad: `paseo de perros, paseador, promenade de chiens, gassi, passeador, 犬の散歩, 遛狗,
      강아지 산책, выгул, تمشية كلاب`,  palette: "forest", tagline: "Good walks for good dogs.", does: "offers dog walking", invitation: "Tell us about your dog and pick a time.", offers: [["Dog walk",22,"booking","Fresh air and a good sniff around."],["Five-walk pack",100,"service","A working week of walks."],["Drop-in visit",18,"booking","Food, water and some company."]]},
{
names: ["Pet Grooming","Fresh Paws Grooming"], words: "grooming, groomer, dog grooming, pet grooming, groom dogs, dog wash", abroad: `peluquería canina, toilettage, hundesalon, toelettatura, banho e tosa, トリミング, 宠物美容,
      애견미용, груминг, груммер`,  palette: "lagoon", tagline: "Clean coats and happy pets.", does: "offers pet grooming", invitation: "Tell us your pet's breed and size when you book.", offers: [["Full groom",75,"booking","Bath, trim and brush."],["Bath and brush",45,"booking","A freshen-up between grooms."],["Nail trim",15,"booking","A quick tidy for the paws."]]},
{
names: ["Pet Sitting","Home Paws"], words: `pet sitting, pet sitter, cat sitting, cat sitter, dog sitting, dog sitter, dog boarding,
      doggy daycare, kennel`, abroad: `cuidado de mascotas, garde de chats, tierbetreuung, ペットシッター, 宠物寄养, 펫시터,
      передержк`,  palette: "clay", tagline: "Good company while you are away.", does: "offers pet sitting", invitation: "Tell us your dates and your pet's routine.", offers: [["Drop-in visit",22,"booking","Food, water and some company."],["Overnight care",65,"booking","Company through the night."],["Week of visits",140,"service","One visit a day for seven days."]]},
{
names: ["Dog Training","Good Dog School"], words: "dog training, dog trainer, puppy training, obedience, train dogs, puppy class", abroad: `adiestramiento, éducateur canin, hundeschule, adestramento, しつけ, 训犬, 애견훈련, кинолог,
      تدريب كلاب`,  palette: "harbour", tagline: "Better days with your dog.", does: "offers dog training", invitation: "Tell us about your dog and what you want to work on.", offers: [["Training session",80,"booking","Work on what matters most to you."],["Puppy starter",120,"booking","First steps for a new arrival."],["Five-session pack",360,"service","Five sessions to make it stick."]]},
{
names: ["Pet Goods","The Good Pet Shop"], words: `dog treat, pet treat, cat toy, dog collar, dog bandana, pet shop, pet store, dog bakery,
      pet supplies`, abroad: "tienda de mascotas, animalerie, tierbedarf, ペット用品, 宠物用品, зоомагазин", subjects: "pet goods, dog treats, cat toys, dog collars, dog bandanas", palette: "crust", tagline: "Something for your best friend.", does: "sells {subject}", invitation: "Tell us about your pet in the order note.", offers: [["{Subject}",14,"product","Tell us your pet's size."],["Gift box",32,"product","A selection for a lucky pet."],["Monthly box",28,"subscription","Something new each month."]]},
];
