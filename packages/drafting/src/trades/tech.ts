import type { Trade } from "./trade.ts";

export const tech: Trade[] = [
{
names: ["Web Design","Home Page Studio"], words: `web design, web designer, web developer, web development, build websites, make websites,
      design websites, landing page, wordpress`, abroad: `diseño web, páginas web, sites web, webdesign, siti web, ホームページ, 网站, 웹사이트,
      сайтов, مواقع, वेबसाइट`,  palette: "violet", tagline: "A website that works for you.", does: "builds websites", invitation: "Tell us about your business and what the site should do.", offers: [["One-page website",600,"service","Everything that matters, on one page."],["Site review",120,"service","What to fix first, and why."],["Monthly care plan",60,"subscription","Updates and small changes."]]},
{
names: ["Software","Working Code"], words: "software, app, developer, programmer, saas, automation, api, chatbot, code review", abroad: `programador, développeur, softwareentwicklung, ソフトウェア, 软件, 소프트웨어, программист,
      برمجة, सॉफ्टवेयर`,  palette: "violet", tagline: "Software that does the job.", does: "builds software", invitation: "Tell us the problem you want solved.", offers: [["Small project",600,"service","One well-defined piece of work."],["Technical consultation",120,"booking","Talk through your needs and options."],["Monthly support",200,"subscription","Help when you need it."]]},
{
names: ["Tech Help","Plain Tech Help"], words: "it support, tech support, tech help, cybersecurity, security awareness, wifi, smart home", abroad: `soporte técnico, dépannage informatique, パソコン, 电脑, 컴퓨터, компьютер, دعم فني,
      कंप्यूटर`,  palette: "harbour", tagline: "Technology, made manageable.", does: "helps with technology", invitation: "Tell us what you need help with.", offers: [["Help session",80,"booking","Work through your questions."],["Security checkup",150,"service","A review with clear next steps."],["Monthly support",100,"subscription","Help when you need it."]]},
{
names: ["{Subject}","The Download Shelf"], words: `ebook, e book, template, preset, printable, online course, digital download, pdf, font,
      newsletter`, abroad: `libro electrónico, plantillas, livre numérique, onlinekurs, 電子書籍, 电子书, 전자책,
      электронная книга, كتاب إلكتروني, ई-बुक`, subjects: "digital guides, ebooks, templates, presets, printables, online courses, fonts", palette: "violet", tagline: "Ready when you are.", does: "sells {subject}", invitation: "Pick what you need, or send us a question.", offers: [["Personal request",45,"service","Tell us what you need and get it made for you."],["One question by message",10,"service","Ask the maker and get a written answer."],["One-to-one call",50,"booking","Talk it through with the maker."]]},
];
