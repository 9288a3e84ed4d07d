import type { Trade } from "./trade.ts";

export const fitness: Trade[] = [
{
names: ["Personal Training","Stronger Every Week"], words: "personal trainer, personal training, fitness, gym, strength, crossfit, bootcamp, workout", abroad: `entrenador personal, gimnasio, coach sportif, fitnessstudio, palestra,
      academia de musculação, ジム, 健身, 헬스, фитнес, لياقة, जिम`,  palette: "ember", tagline: "Get stronger, one session at a time.", does: "offers personal training", invitation: "Tell us your goal and book a first session.", offers: [["Training session",60,"booking","A workout built around your goal."],["Five-session pack",275,"service","Five sessions to build the habit."],["Monthly training plan",90,"subscription","Your workouts, planned for the month."]]},
{
names: ["{Subject}","Room to Breathe"], words: "yoga, pilates, meditation, barre, tai chi", abroad: "ヨガ, 瑜伽, 요가, 필라테스, йог, يوغا, योग", subjects: "yoga, Pilates, meditation, barre, tai chi", palette: "sage", tagline: "Make room to move and breathe.", does: "offers {subject} classes", invitation: "Try one class, or make it a habit.", offers: [["Drop-in class",18,"booking","One {subject} class, with no commitment."],["Private session",70,"booking","One-to-one, at your own pace."],["Monthly pass",110,"subscription","A month of classes."]]},
{
names: ["{Subject} Studio","First Steps Studio"], words: "dance, dancing, ballet, tango, zumba, bachata, salsa class, salsa lesson", abroad: "baile, danse, tanzschule, danza, dança, ダンス, 舞蹈, 댄스, танц, رقص, नृत्य, डांस", subjects: "dance, salsa, ballet, tango, hip hop, Zumba, bachata", palette: "violet", tagline: "Find your rhythm.", does: "offers {subject} classes", invitation: "Come for one class and see how it feels.", offers: [["Drop-in class",18,"booking","One class, with no commitment."],["Private lesson",65,"booking","Work on your own steps."],["Monthly pass",95,"subscription","A month of classes."]]},
{
names: ["{Subject} Coaching","Next Level Coaching"], words: `tennis, golf, swimming, swim, surf, surfing, soccer, football, basketball, ski, climbing,
      running coach, boxing, karate, judo, jiu jitsu, taekwondo, martial arts, pickleball`, abroad: "natación, natation, schwimmkurs, boxeo, テニス, 空手, 游泳, 태권도, плаван, سباحة, क्रिकेट", subjects: `sports, tennis, golf, swimming, swim, surf, soccer, football, basketball, ski, climbing,
      running, boxing, karate, judo, jiu jitsu, taekwondo, pickleball`, palette: "harbour", tagline: "Get better with every session.", does: "offers {subject} coaching", invitation: "Tell us your level and book a lesson.", offers: [["{Subject} lesson",55,"booking","Coaching at your level."],["Group session",25,"booking","Learn alongside others."],["Five-lesson pack",250,"service","Five lessons for steady progress."]]},
];
