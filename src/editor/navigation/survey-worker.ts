import { expose } from "comlink";
import { problemsOf } from "../../base/problem.ts";
import { Surveyor, type SurveyRequest } from "./navmesh-survey.ts";

const surveyor = new Surveyor();

/** An error loses its problems on the way out of a worker, so they are returned. */
const survey = (request: SurveyRequest) => surveyor.survey(request).catch(problemsOf);

export type SurveyInWorker = typeof survey;

expose(survey);
