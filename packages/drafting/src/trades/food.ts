import type { Trade } from "./trade.ts";

export const food: Trade[] = [
{
names: ["Bakery","The Daily Loaf"], words: `bakery, baker, bake, baked goods, bakehouse, bread, sourdough, loaf, loaves, pastry,
      croissant, bagel, patisserie`, abroad: `panadería, boulangerie, bäckerei, panificio, panetteria, padaria, bakkerij, piekarnia,
      パン屋, ベーカリー, 面包, 빵집, 베이커리, пекарн, مخبز, बेकरी`,  palette: "crust", tagline: "Something good from the oven.", does: "is a bakery", invitation: "Order a favorite, or a box to share.", offers: [["Fresh loaf",8,"product","One loaf of the day's bread."],["Pastry box",22,"product","A mixed box, chosen by the baker."],["Weekly bread subscription",30,"subscription","A loaf every week for a month."]]},
{
names: ["Cakes","The Cake Table"], words: "cake, cupcake, cheesecake, wedding cake, birthday cake", abroad: `pastelería, tartas, pasteles, pâtisserie, gâteaux, konditorei, torten, pasticceria,
      confeitaria, bolos, ケーキ, 蛋糕, 케이크, торт, кондитер, كيك, केक`,  palette: "berry", tagline: "A cake for every occasion.", does: "makes cakes", invitation: "Tell us the occasion and the flavors you love.", offers: [["Celebration cake",65,"product","Tell us the date, the flavor and the message."],["Box of cupcakes",24,"product","A box to share, or to keep."],["Tasting box",20,"product","Try a few flavors before you choose."]]},
{
names: ["Sweets","The Sweet Spot"], words: `sweets, cookie, chocolate, chocolatier, brownie, donut, doughnut, macaron, fudge, candy, pie,
      dessert`, abroad: `dulces, galletas, chocolaterie, pralinen, cioccolato, doces, brigadeiros, 和菓子, 甜品,
      디저트, сладост, حلويات, मिठाई`, subjects: "sweets, cookies, chocolates, brownies, donuts, macarons, fudge, candy, pies", palette: "berry", tagline: "Treat yourself, or someone else.", does: "sells {subject}", invitation: "Pick a box for yourself or send one as a gift.", offers: [["Box of {subject}",18,"product","A selection of our favorites."],["Gift box",32,"product","Add a message in your order note."],["Party platter",60,"product","Enough for a gathering."]]},
{
names: ["Coffee","The Good Cup"], words: "coffee, cafe, espresso, latte, cappuccino, barista, roaster, roastery", abroad: `cafetería, kaffee, caffè, caffetteria, koffie, kawiarnia, カフェ, 喫茶, コーヒー, 咖啡, 카페,
      커피, кофе, кафе, مقهى, قهوة, कॉफी, कैफे`,  palette: "espresso", tagline: "Your next good cup starts here.", does: "is a coffee shop", invitation: "Order your usual, or try something new.", offers: [["Coffee of your choice",5,"product","Tell us how you take it."],["Bag of beans",18,"product","For brewing at home."],["Monthly coffee subscription",32,"subscription","Two bags of beans a month."]]},
{
names: ["Drinks","The Drinks Counter"], words: "tea, bubble tea, boba, chai, juice, smoothie, lemonade, kombucha, matcha", abroad: "jugos, zumos, salon de thé, teeladen, sucos, お茶, 奶茶, 茶馆, 찻집, чайн, عصير, चाय", subjects: "drinks, bubble tea, tea, chai, juice, smoothies, lemonade, kombucha, matcha", palette: "forest", tagline: "Something good to sip.", does: "serves {subject}", invitation: "Order one for now, or a round to share.", offers: [["House {subject}",6,"product","Tell us which flavor you would like."],["Tasting set",18,"product","A few favorites to try."],["Party order",45,"product","Drinks for a small group."]]},
{
names: ["Ice Cream","The Scoop Shop"], words: "ice cream, gelato, sorbet, popsicle, frozen yogurt", abroad: `heladería, helados, glacier, eisdiele, gelateria, sorveteria, アイスクリーム, 冰淇淋,
      아이스크림, морожен, بوظة, आइसक्रीम`,  palette: "berry", tagline: "There is always room for a scoop.", does: "serves ice cream", invitation: "Pick a flavor, or take a tub home.", offers: [["Two scoops",6,"product","Choose your flavors in the order note."],["Take-home tub",12,"product","One for the freezer."],["Party pack",45,"product","Enough for a small crowd."]]},
{
names: ["Pizza","The Pizza Oven"], words: "pizza, pizzeria", abroad: "pizzaria, ピザ, 披萨, 피자, пицц, بيتزا, पिज़्ज़ा",  palette: "tomato", tagline: "Make tonight pizza night.", does: "is a pizzeria", invitation: "Order for one or for the whole table.", offers: [["Whole pizza",16,"product","Name your toppings in the order note."],["Dinner for two",34,"product","Two pizzas and a side."],["Party order",75,"product","Five pizzas for a crowd."]]},
{
names: ["Tacos","The Taco Stand"], words: "taco, taqueria, burrito, quesadilla", abroad: "タコス, 塔可, 타코",  palette: "tomato", tagline: "Make any day taco day.", does: "serves tacos", invitation: "Order a plate, or feed the whole group.", offers: [["Taco plate",12,"product","Choose your fillings in the order note."],["Family pack",40,"product","Enough for four."],["Party tray",120,"product","For a gathering of about twelve."]]},
{
names: ["Kitchen","The Neighborhood Table"], words: `restaurant, food truck, food cart, food stall, street food, diner, bistro, deli, takeaway,
      takeout, burger, bbq, barbecue, sushi, ramen, noodle, dumpling, curry, sandwich, falafel,
      fried chicken, tamale, empanada, jollof, pho`, abroad: `restaurante, ristorante, trattoria, imbiss, comida, lanchonete, crêperie, レストラン, 食堂,
      ラーメン, 寿司, 餐厅, 餐馆, 面馆, 饺子, 식당, 치킨, 분식, ресторан, مطعم, रेस्टोरेंट, ढाबा`,  palette: "tomato", tagline: "Come hungry.", does: "serves food", invitation: "Order for yourself or for the table.", offers: [["Meal for one",14,"product","Tell us your choice and any allergies."],["Meal for two",27,"product","Two portions to enjoy together."],["Family meal",50,"product","Enough for four."]]},
{
names: ["Catering","The Full Table"], words: "catering, caterer, personal chef, private chef, meal prep, tiffin, charcuterie, home cooked", abroad: "traiteur, partyservice, marmitas, 弁当, ケータリング, 餐饮, 도시락, кейтеринг, تموين, टिफिन",  palette: "clay", tagline: "Good food, without the cooking.", does: "cooks to order", invitation: "Tell us how many are eating and about any allergies.", offers: [["Meal for one",15,"product","Tell us your preferences and any allergies."],["Sharing platter",75,"product","For a small gathering."],["Event catering deposit",150,"service","Goes toward the cost of your event."]]},
{
names: ["Pantry","The Little Pantry"], words: `honey, beekeeper, hot sauce, jam, kimchi, pickle, olive oil, spice, granola, cheese,
      preserves, maple syrup`, abroad: `miel, mermelada, confiture, honig, miele, fromagerie, はちみつ, 蜂蜜, 김치, варенье, عسل,
      अचार`, subjects: `preserves, honey, hot sauce, jam, kimchi, pickles, olive oil, spices, granola, cheese, salsa,
      maple syrup`, palette: "crust", tagline: "Something good for your pantry.", does: "sells {subject}", invitation: "Stock up, or send some as a gift.", offers: [["{Subject}",12,"product","One for your own kitchen."],["Set of three",32,"product","Stock up or share them around."],["Gift box",45,"product","Add a message in your order note."]]},
{
names: ["Farm","The Farm Stand"], words: "farm, farmer, orchard, produce, vegetable, veggie, egg, microgreen, fruit, greengrocer", abroad: "granja, ferme, hofladen, fattoria, fazenda, 農園, 农场, 농장, ферм, مزرعة, सब्ज़ी",  palette: "forest", tagline: "Good things, in season.", does: "sells farm produce", invitation: "See what is in season and order a box.", offers: [["Seasonal box",25,"product","A selection of what is ready now."],["Family box",45,"product","A larger box for a full table."],["Monthly farm share",90,"subscription","A box every week for a month."]]},
];
