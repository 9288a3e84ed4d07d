import type { Trade } from "./trade.ts";

export const retail: Trade[] = [
{
names: ["Candles","The Evening Wick"], words: "candle, wax melt", abroad: "velas, bougies, kerzen, candele, キャンドル, 蜡烛, 캔들, свечи, شموع, मोमबत्ती",  palette: "espresso", tagline: "Set the mood.", does: "sells candles", invitation: "Choose a scent for yourself or for a gift.", offers: [["Candle",24,"product","Name your scent in the order note."],["Gift set",55,"product","A selection to give or to keep."],["Monthly scent club",22,"subscription","A different scent each month."]]},
{
names: ["{Subject}","The Bath Shelf"], words: "soap, skincare, bath bomb, perfume, body butter, lip balm, cosmetics", abroad: "jabones, savons, seife, saponi, sabonetes, 石鹸, 手工皂, 비누, мыло, صابون, साबुन", subjects: "soap, skincare, bath bombs, perfume, body butter", palette: "sage", tagline: "Small daily luxuries.", does: "sells {subject}", invitation: "Find a new favorite, or send a gift.", offers: [["{Subject}",12,"product","Name your choice in the order note."],["Sampler",20,"product","A few favorites to try."],["Gift set",40,"product","Add a message in your order note."]]},
{
names: ["Jewelry","The Jewel Box"], words: "jewelry, jewellery, jeweler, earring, necklace, bracelet, silversmith", abroad: `joyería, joyas, bijoux, schmuck, gioielli, joias, アクセサリー, 首饰, 주얼리, украшени,
      مجوهرات, गहने`,  palette: "plum", tagline: "Pieces to wear every day.", does: "sells jewelry", invitation: "Choose a piece, or ask about one of your own.", offers: [["Earrings",38,"product","Name the style in your order note."],["Necklace",60,"product","Tell us the length you like."],["Custom piece",140,"service","Describe what you have in mind."]]},
{
names: ["Pottery","The Kiln Shelf"], words: "pottery, potter, ceramic, stoneware, mug", abroad: `cerámica, céramique, poterie, keramik, töpferei, 陶器, 陶瓷, 도자기, керамик, فخار,
      मिट्टी के बर्तन`,  palette: "clay", tagline: "Made for everyday use.", does: "makes ceramics", invitation: "Find a piece for your table.", offers: [["Mug",32,"product","For the first cup of the day."],["Bowl",40,"product","For the table or the shelf."],["Vase",65,"product","With flowers or without."]]},
{
names: ["Clothing","The Clothes Rail"], words: `clothing, clothes, apparel, t shirt, tshirt, tee, hoodie, streetwear, boutique, thrift,
      fashion, dress`, abroad: `ropa, vêtements, friperie, kleidung, abbigliamento, roupas, 古着, 服装, 의류, одежд, ملابس,
      कपड़े, साड़ी`,  palette: "charcoal", tagline: "Find your next favorite.", does: "sells clothing", invitation: "Add your size to the order note.", offers: [["Top",30,"product","Tell us your size and the style you want."],["Full outfit",90,"product","Pieces chosen to go together."],["Surprise bundle",55,"product","Tell us your size and leave the rest to us."]]},
{
names: ["{Subject}","The Maker's Bench"], words: `woodworking, woodworker, woodwork, carpenter, carpentry, furniture, leather, knit, knitting,
      knitwear, crochet, quilt, macrame, crafts`, abroad: `artesanía, carpintería, menuisier, tischlerei, falegname, artesanato, 木工, 手工艺, 공방,
      столяр, نجار, हस्तशिल्प`, subjects: "crafts, furniture, leather goods, knitwear, crochet, woodwork, quilts, macrame", palette: "espresso", tagline: "Made to be used and kept.", does: "makes {subject}", invitation: "Choose a piece, or tell us what you would like made.", offers: [["Small piece",40,"product","Name the one you would like in your order note."],["Large piece",160,"product","Tell us the size and the finish."],["Custom order deposit",100,"service","Goes toward a piece made for you."]]},
{
names: ["Plants","The Potting Shed"], words: "plant, houseplant, succulent, plant nursery, bonsai, terrarium", abroad: "plantas, vivero, plantes, pflanzen, piante, 観葉植物, 绿植, 식물, растени, نباتات, पौधे",  palette: "forest", tagline: "Bring something green home.", does: "sells plants", invitation: "Tell us about your light and your space.", offers: [["Potted plant",22,"product","Name your pick, or let us choose."],["Starter trio",50,"product","Three to begin a collection."],["Monthly plant club",25,"subscription","A new plant each month."]]},
{
names: ["{Subject}","The Browsing Shelf"], words: `bookshop, bookstore, used books, secondhand books, sell books, vinyl, record store,
      record shop, comic, board game, antique, stationery, sticker`, abroad: `librería, librairie, buchhandlung, libreria, livraria, 本屋, 古本, 书店, 서점, книжн, مكتبة,
      किताब`, subjects: "books, records, comics, board games, antiques, stationery, stickers", palette: "navy", tagline: "Find something you did not know you wanted.", does: "sells {subject}", invitation: "Tell us what you love and we will help you find more.", offers: [["Shop pick",18,"product","Tell us your taste and we will choose."],["Bundle of three",48,"product","Three picks that go together."],["Monthly surprise",20,"subscription","Something new each month."]]},
];
