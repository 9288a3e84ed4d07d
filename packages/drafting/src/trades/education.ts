import type { Trade } from "./trade.ts";

export const education: Trade[] = [
{
names: ["{Subject} Tutoring","Lightbulb Tutoring"], words: `tutor, tutoring, tuition, homework, test prep, exam prep, sat prep, math, algebra, calculus,
      physics, chemistry, chess, teach coding`, abroad: `clases particulares, matemáticas, soutien scolaire, nachhilfe, ripetizioni,
      aulas particulares, 家庭教師, 学習塾, 家教, 辅导, 과외, репетитор, دروس خصوصية, ट्यूशन`, subjects: `private, math, maths, physics, chemistry, biology, science, SAT, reading, coding, chess,
      calculus, algebra`, palette: "navy", tagline: "Make it click.", does: "offers {subject} tutoring", invitation: "Tell us the level and the goal, and book a session.", offers: [["{Subject} tutoring session",50,"booking","Work through whatever is hardest."],["Exam preparation",70,"booking","Focused practice before a test."],["Five-session pack",230,"service","Five sessions for steady progress."]]},
{
names: ["{Subject} Lessons","Speak Up Lessons"], words: `language, esl, ielts, {subject} lesson, {subject} class, {subject} tutor, {subject} teacher,
      teach {subject}`, abroad: `idiomas, clases de inglés, clases de español, cours de français, cours d'anglais,
      sprachschule, deutschkurs, aulas de inglês, 英会話, 英语, 영어, английск, تعليم اللغة,
      अंग्रेज़ी`, subjects: `language, English, Spanish, French, German, Italian, Portuguese, Japanese, Mandarin, Chinese,
      Korean, Arabic, Russian, Hindi`, palette: "harbour", tagline: "Say it with confidence.", does: "offers {subject} lessons", invitation: "Tell us your level and what you want to be able to say.", offers: [["{Subject} lesson",35,"booking","A lesson at your level."],["Conversation practice",22,"booking","Time to simply talk."],["Five-lesson pack",160,"service","Five lessons for steady progress."]]},
{
names: ["{Subject} Lessons","First Note Lessons"], words: `music school, singing, vocal coach, {subject} lesson, {subject} teacher, teach {subject},
      {subject} tutor`, abroad: `clases de piano, clases de guitarra, cours de piano, cours de guitare, musikschule,
      klavierunterricht, gitarrenunterricht, lezioni di chitarra, aulas de violão, ピアノ, 钢琴,
      피아노, фортепиано, موسيقى, संगीत`, subjects: "music, piano, guitar, violin, singing, voice, drum, cello, ukulele, flute, saxophone", palette: "plum", tagline: "Make the music you love.", does: "offers {subject} lessons", invitation: "Tell us your level and book a first lesson.", offers: [["{Subject} lesson",45,"booking","A lesson at your level."],["Trial lesson",25,"booking","Meet and see how it feels."],["Month of lessons",165,"subscription","One lesson a week for a month."]]},
{
names: ["Driving School","Green Light Driving"], words: "driving school, driving lesson, driving instructor", abroad: `autoescuela, auto école, fahrschule, scuola guida, autoescola, 教習所, 驾校, 운전학원,
      автошкол, تعليم القيادة, ड्राइविंग`,  palette: "forest", tagline: "Learn to drive at your pace.", does: "gives driving lessons", invitation: "Tell us how much you have driven and book a lesson.", offers: [["Driving lesson",60,"booking","Time behind the wheel."],["Mock test",75,"booking","A practice run before the real one."],["Five-lesson pack",280,"service","Five lessons for steady progress."]]},
{
names: ["{Subject} Classes","The Workshop Table"], words: "{subject} class, {subject} workshop, {subject} lesson, teach {subject}", abroad: `clases de cocina, cours de cuisine, kochkurs, corso di cucina, 料理教室, 陶芸教室, 烹饪课,
      원데이클래스, мастер-класс, ورشة`, subjects: "craft, cooking, pottery, art, painting, sewing, baking, drawing, knitting, photography", palette: "clay", tagline: "Learn by doing.", does: "runs {subject} classes", invitation: "Come on your own or bring a friend.", offers: [["{Subject} class",55,"booking","One place in a class."],["Private lesson",110,"booking","The teacher's full attention."],["Four-class pack",195,"service","Four classes to build your skills."]]},
];
